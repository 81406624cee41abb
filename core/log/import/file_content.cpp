#include "log/import/file_content.h"

#include "base/diagnostic.h"
#include "table/xlsx/workbook.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <array>

namespace dltl::core {
namespace {

constexpr std::string_view saveAsTable = "save it as .xlsx or CSV";
constexpr std::string_view askForTable = "ask for the data as .xlsx or CSV";
constexpr std::string_view exportAsLog = "export its events as CSV or XES";
constexpr std::string_view unpackIt = "unpack it first, or use zip or gzip";

[[noreturn]] void refuseAs(std::string_view kind, std::string_view advice) {
    throw Failure(concat("this is ", kind, ", which is not read as a log; ", advice));
}

bool hasSuffix(std::string_view name, std::string_view suffix) {
    removeSuffix(name, ".gz");
    return removeSuffix(name, suffix);
}

struct Signature {
    std::string_view bytes;
    std::string_view kind;
    std::string_view advice;
    std::size_t offset = 0;
};

void refuseBySignature(std::string_view start) {
    using namespace std::string_view_literals;
    constexpr auto signatures = std::to_array<Signature>({
        {"%PDF-", "a PDF document", askForTable},
        {"{\\rtf", "an RTF document", askForTable},
        {"ARROW1\0"sv, "an Arrow or Feather file", exportAsLog},
        {"Obj\x01", "an Avro file", exportAsLog},
        {"\0\1\0\0Standard "sv, "an Access database", exportAsLog},
        {"\x89HDF", "an HDF5 file", exportAsLog},
        {"1AY&SY", "a bzip2 archive", unpackIt, 4},
        {"\xFD"
         "7zXZ",
         "an xz archive", unpackIt},
        {"7z\xBC\xAF", "a 7z archive", unpackIt},
        {"\x28\xB5\x2F\xFD", "a Zstandard archive", unpackIt},
        {"\x04\x22\x4D\x18", "an LZ4 archive", unpackIt},
        {"Rar!\x1A", "a RAR archive", unpackIt},
        {gzipMagic, "a gzip archive inside another", "unpack it once"},
        {"ustar\0"sv, "a tar archive", unpackIt, 257},
        {"ustar  \0"sv, "a tar archive", unpackIt, 257},
        {"\x89PNG", "a picture", askForTable},
        {"\xFF\xD8\xFF", "a picture", askForTable},
    });
    for (const auto& [bytes, kind, advice, offset] : signatures)
        if (start.substr(std::min(offset, start.size())).starts_with(bytes))
            refuseAs(kind, advice);
}

/// Office uses one container for its old formats, and for new ones that have a password.
[[noreturn]] void refuseOldOffice(InputFile& file, std::string_view name) {
    const std::string_view start = file.peek(std::size_t{4} << 20);
    const auto lists = [&](std::string_view stream) {
        return start.find(joinLetters(stream, std::string(1, '\0'))) != std::string_view::npos;
    };
    if (lists("WordDocument"))
        refuseAs("a Word document", askForTable);
    if (lists("EncryptedPackage") ||
        (!lists("Workbook") && (hasSuffix(name, ".xlsx") || hasSuffix(name, ".xlsm"))))
        refuseAs("a password-protected workbook", "save a copy without the password");
    refuseAs("an old .xls workbook", saveAsTable);
}

/// A table's header may start with `<` too, so an unknown root is refused only
/// in what declares itself as XML or is named so.
Content contentOfXml(const QString& start, std::string_view name) {
    QXmlStreamReader xml(start);
    xml.setNamespaceProcessing(false);
    const auto nextElement = [&] {
        while (!xml.atEnd())
            if (xml.readNext() == QXmlStreamReader::StartElement)
                return xml.qualifiedName().toString().section(':', -1);
        return QString();
    };
    const QString root = nextElement();
    if (root == "WorkflowLog")
        refuseAs("MXML", "convert it to XES, as ProM and Disco can");
    if (root == "Workbook")
        refuseAs("an Excel 2003 XML workbook", saveAsTable);
    if (root == "pnml")
        refuseAs("a Petri net (PNML)", "name it .pnml, and open it as a model");
    if (root == "definitions" && start.contains("BPMN"))
        refuseAs("a BPMN model", "open the events of the process instead");
    if (root == "log")
        return start.contains(QRegularExpression(
                   R"(<(object-types|event-types|events|objects)\b|"ocel:activity" value="__)")) &&
                       !start.contains(QRegularExpression(R"(<(\w+:)?trace\b|"trace")"))
                   ? Content::Ocel
                   : Content::Xes;
    // The XES reader says what is wrong with XML whose root was not reached.
    const bool isXml = start.startsWith("<?xml") || hasSuffix(name, ".xml");
    if (isXml && !root.isEmpty() && !hasSuffix(name, ".xes"))
        refuseAs(concat("XML with the root element ", cited(root.toStdString())), exportAsLog);
    return isXml ? Content::Xes : Content::Text;
}

Content contentOfJson(const QString& start, std::string_view name) {
    static const QRegularExpression ocel(
        R"re("(ocel:[\w-]+|objectTypes|eventTypes)"\s*:|"objectId"\s*:)re");
    static const QRegularExpression fhir(R"re("(resourceType|fullUrl)"\s*:)re");
    if (start.contains(ocel) || hasSuffix(name, ".jsonocel"))
        return Content::Ocel;
    if (!start.contains(fhir))
        refuseAs("JSON other than OCEL or FHIR", exportAsLog);
    if (hasSuffix(name, ".ndjson"))
        refuseAs("FHIR's bulk format", "have Synthea export bundles or CSV");
    return Content::Fhir;
}

} // namespace

Content contentOf(InputFile& file, std::string_view name, const std::string& encoding) {
    constexpr std::size_t startBytes = 4096;
    const std::string_view bytes = file.peek(startBytes);
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6"))
        return Content::Zip;
    if (bytes.starts_with("\xD0\xCF\x11\xE0"))
        refuseOldOffice(file, name);
    if (bytes.starts_with("PAR1\x15"))
        return Content::Parquet;
    if (bytes.starts_with(std::string_view("SQLite format 3\0", 16)))
        return Content::Sqlite;
    refuseBySignature(bytes);

    file.decode(encoding);
    const std::string_view text = withoutByteOrderMark(file.peek(startBytes));
    const QString start = QString::fromUtf8(text).trimmed();
    const auto startsAs = [&](const char* pattern) {
        return start.contains(
            QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
    };
    if (start.startsWith('<')
            ? startsAs(R"(^(<[?!][^>]*>\s*)*<(!doctype html|html|table|head|meta|style|div)[\s>])")
            : start.startsWith("MIME-Version:"))
        refuseAs("a web page (HTML)",
                 concat("if it shows a table, open it in a spreadsheet and ", saveAsTable));
    if ((start.startsWith('{') || start.startsWith('[')) &&
        startsAs(R"(^(\[\s*)?\{\s*"[^"]*"\s*:|^\[\s*\[\s*["\d])"))
        return contentOfJson(start, name);
    return start.startsWith('<') ? contentOfXml(start, name) : Content::Text;
}

bool isWorkbook(const ZipArchive& archive, Job& job) {
    if (archive.find("mimetype") != nullptr && archive.find("content.xml") != nullptr)
        refuseAs("an OpenDocument file, such as .ods", saveAsTable);
    if (archive.find("Index/Document.iwa") != nullptr)
        refuseAs("an Apple Numbers or Pages document", saveAsTable);
    const std::string main = mainPartOf(archive, job);
    if (main.ends_with(".bin"))
        refuseAs("a binary .xlsb workbook", saveAsTable);
    if (main.starts_with("word/") || main.starts_with("ppt/"))
        refuseAs("a Word or PowerPoint document", askForTable);
    return !main.empty();
}

} // namespace dltl::core
