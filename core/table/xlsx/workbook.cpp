#include "table/xlsx/workbook.h"

#include "base/diagnostic.h"
#include "table/xlsx/xml_part.h"

#include <QDir>

#include <map>

namespace dltl::core {
namespace {

/// The parts that one part refers to.
class Relationships : XmlPartReader {
public:
    struct Target {
        std::string type; ///< The last word of its address, such as `worksheet`.
        std::string part;
    };

    Relationships(const ZipArchive& archive, const std::string& part, Job& job)
        : folder_(part.substr(0, part.rfind('/') + 1)) {
        read(archive, concat(folder_, "_rels/", part.substr(folder_.size()), ".rels"), job);
    }

    std::string partOfType(std::string_view type) const {
        for (const auto& [id, target] : byId)
            if (target.type == type)
                return target.part;
        return {};
    }

    std::map<std::string, Target, std::less<>> byId;

private:
    void start(std::string_view element, Attributes attributes) override {
        if (element != "Relationship")
            return;
        const std::string_view type = attributes["Type"];
        const QString target = QString::fromUtf8(attributes["Target"]).replace('\\', '/');
        const QString path = QDir::cleanPath(
            target.startsWith('/') ? target.mid(1) : QString::fromStdString(folder_) + target);
        byId[std::string(attributes["Id"])] = {std::string(type.substr(type.rfind('/') + 1)),
                                               path.toStdString()};
    }

    std::string folder_;
};

class SheetListReader : public XmlPartReader {
public:
    SheetListReader(Workbook& workbook, const Relationships& parts)
        : workbook_(workbook), parts_(parts) {}

private:
    void start(std::string_view element, Attributes attributes) override {
        if (element == "workbookPr" && attributes.isTrue("date1904"))
            workbook_.countsFrom1904 = true;
        if (element == "calcPr")
            workbook_.wantsRecalculation = attributes.isTrue("fullCalcOnLoad");
        if (element != "sheet" || attributes["id"].empty())
            return;
        std::string name(attributes["name"]);
        unescapeCell(name);
        const auto found = parts_.byId.find(attributes["id"]);
        if (found == parts_.byId.end())
            throwDamagedWorkbook(concat("it lacks its sheet ", cited(name)));
        const std::string_view state = attributes["state"];
        if (found->second.type == "worksheet")
            workbook_.sheets.push_back(
                {name, found->second.part, state == "hidden" || state == "veryHidden"});
    }

    Workbook& workbook_;
    const Relationships& parts_;
};

class StylesReader : public XmlPartReader {
public:
    std::vector<NumberFormat> formats;

private:
    // Conditional formats and named styles have elements of the same names.
    void start(std::string_view element, Attributes attributes) override {
        if (element == "numFmts" || element == "cellXfs")
            list_ = element;
        if (element == "numFmt" && list_ == "numFmts")
            defined_[numberIn(attributes, "numFmtId")] =
                NumberFormat::ofCode(attributes["formatCode"]);
        if (element == "xf" && list_ == "cellXfs") {
            const std::size_t id = numberIn(attributes, "numFmtId");
            formats.push_back(defined_.contains(id) ? defined_.at(id) : NumberFormat::builtIn(id));
        }
    }

    void end(std::string_view element) override {
        if (element == list_)
            list_.clear();
    }

    std::string list_;
    std::map<std::size_t, NumberFormat> defined_;
};

class SharedStringsReader : public XmlPartReader {
public:
    SharedStringsReader(std::string& strings, std::vector<std::size_t>& starts)
        : strings_(strings), starts_(starts) {}

private:
    void start(std::string_view element, Attributes /*attributes*/) override {
        if (element == "rPh")
            isPhonetic_ = true;
        else if (element == "t" && !isPhonetic_)
            collectText(text_);
    }

    void end(std::string_view element) override {
        if (element == "rPh") {
            isPhonetic_ = false;
        } else if (element == "si") {
            unescapeCell(text_);
            starts_.push_back(strings_.append(text_).size());
            text_.clear();
        }
    }

    std::string& strings_;
    std::vector<std::size_t>& starts_;
    std::string text_;
    bool isPhonetic_ = false; ///< In a reading aid, which is no part of the text.
};

} // namespace

std::string mainPartOf(const ZipArchive& archive, Job& job) {
    return archive.find("_rels/.rels") != nullptr
               ? Relationships(archive, "", job).partOfType("officeDocument")
               : "";
}

Workbook::Workbook(const ZipArchive& zip, Job& job) : archive(zip) {
    const std::string main = mainPartOf(archive, job);
    const Relationships parts(archive, main, job);
    SheetListReader(*this, parts).read(archive, main, job);
    stringsPart_ = parts.partOfType("sharedStrings");
    stylesPart_ = parts.partOfType("styles");
}

void Workbook::loadShared(Job& job) {
    if (!stylesPart_.empty()) {
        StylesReader styles;
        styles.read(archive, stylesPart_, job);
        formats = std::move(styles.formats);
    }
    if (formats.empty())
        formats.emplace_back();
    // Some programs list this part though they write none.
    if (const ZipArchive::Member* strings = archive.find(stringsPart_)) {
        job.beginStage(strings->size);
        SharedStringsReader(strings_, stringStarts_).read(archive, stringsPart_, job);
    }
}

std::string_view Workbook::sharedString(std::size_t number) const {
    if (number + 1 >= stringStarts_.size())
        throwDamagedWorkbook("a cell refers to a text that it lacks");
    return std::string_view(strings_).substr(stringStarts_[number],
                                             stringStarts_[number + 1] - stringStarts_[number]);
}

} // namespace dltl::core
