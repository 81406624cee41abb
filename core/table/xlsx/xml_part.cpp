#include "table/xlsx/xml_part.h"

#include "base/diagnostic.h"
#include "base/limits.h"
#include "table/xml_position.h"

#include <charconv>

namespace dltl::core {
namespace {

std::string_view afterPrefix(const char* name) {
    const char* end = name;
    for (; *end != '\0'; ++end)
        if (*end == ':')
            name = end + 1;
    return {name, end};
}

} // namespace

void throwDamagedWorkbook(std::string_view cause) {
    throw Failure(concat("this workbook is damaged: ", cause));
}

std::size_t indexInWorkbook(std::string_view text) {
    std::uint32_t number = 0;
    const char* end = std::to_address(text.end());
    if (const auto read = std::from_chars(std::to_address(text.begin()), end, number);
        read.ec != std::errc() || read.ptr != end)
        throwDamagedWorkbook(concat("it has ", cited(text), " where a number belongs"));
    return number;
}

std::string_view XmlPartReader::Attributes::operator[](std::string_view name) const {
    for (const char** pair = pairs_; *pair != nullptr; pair += 2)
        if (afterPrefix(*pair) == name && !std::string_view(*pair).starts_with("xmlns"))
            return pair[1];
    return {};
}

std::size_t XmlPartReader::Attributes::number(std::string_view name, std::size_t ifAbsent) const {
    const std::string_view text = (*this)[name];
    return text.empty() ? ifAbsent : indexInWorkbook(text);
}

struct XmlPartReader::Parse {
    XmlPartReader& reader;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> expat;
    std::exception_ptr failure;
    std::size_t depth = 0;
    std::size_t bytesSinceTag = 0;

    /// No exception may pass through expat, so it is kept for `read` to throw.
    template <auto handler, typename... Arguments>
    static void dispatch(void* self, Arguments... arguments) {
        auto& parse = *static_cast<Parse*>(self);
        try {
            if (!parse.failure && !parse.reader.isStopped_)
                (parse.*handler)(arguments...);
        } catch (...) {
            parse.failure = std::current_exception();
            XML_StopParser(parse.expat.get(), XML_FALSE);
        }
    }

    void start(const char* name, const char** attributes) {
        if (++depth > limits::nesting)
            throwDamagedWorkbook(
                concat("its XML is nested deeper than the limit of ", grouped(limits::nesting)));
        bytesSinceTag = 0;
        reader.start(afterPrefix(name), Attributes(attributes));
    }

    void end(const char* name) {
        --depth;
        reader.collected_ = nullptr;
        reader.end(afterPrefix(name));
    }

    void text(const char* characters, int length) const {
        if (reader.collected_ != nullptr &&
            reader.collected_->append(characters, length).size() > limits::lineBytes)
            throwTooLong();
    }

    static void throwTooLong() {
        throw Failure(concat("a cell of the workbook is longer than the limit of ",
                             limits::lineBytes >> 20, " MB"));
    }

    void doctype(const char* name, const char* /*system*/, const char* /*public*/,
                 int /*subset*/) const {
        throw Failure(concat("this workbook has a DTD for ", cited(name), " at line ",
                             currentLineOf(expat.get()), " of its XML, and those are never read"));
    }
};

void XmlPartReader::read(const ZipArchive& archive, const std::string& name, Job& job) {
    const ZipArchive::Member* member = archive.find(name);
    if (member == nullptr)
        throwDamagedWorkbook(concat("it lacks its part ", cited(name)));
    const std::unique_ptr<InputFile> file = archive.open(*member, job);
    Parse parse{*this, {XML_ParserCreate(nullptr), XML_ParserFree}};
    XML_Parser expat = parse.expat.get();
    if (expat == nullptr)
        throw std::bad_alloc();
    XML_SetUserData(expat, &parse);
    XML_SetElementHandler(expat, Parse::dispatch<&Parse::start>, Parse::dispatch<&Parse::end>);
    XML_SetCharacterDataHandler(expat, Parse::dispatch<&Parse::text>);
    XML_SetStartDoctypeDeclHandler(expat, Parse::dispatch<&Parse::doctype>);

    std::string block(std::size_t{256} << 10, '\0');
    for (bool isLast = false; !isLast && !isStopped_;) {
        const std::size_t count = file->read(block);
        isLast = count < block.size();
        // expat holds a tag until it ends.
        if ((parse.bytesSinceTag += count) > limits::lineBytes + 2 * block.size())
            Parse::throwTooLong();
        const XML_Status status =
            XML_Parse(expat, block.data(), static_cast<int>(count), isLast ? 1 : 0);
        if (parse.failure)
            std::rethrow_exception(parse.failure);
        if (status != XML_STATUS_OK)
            throwDamagedWorkbook(concat("the XML of its part ", cited(name), " is malformed: ",
                                        XML_ErrorString(XML_GetErrorCode(expat))));
    }
}

} // namespace dltl::core
