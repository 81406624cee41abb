#include "table/xml_reader.h"

#include "base/diagnostic.h"
#include "base/limits.h"
#include "table/xml_position.h"

namespace dltl::core {

std::string_view XmlReader::Attributes::operator[](std::string_view name) const {
    for (const char** pair = pairs_; *pair != nullptr; pair += 2)
        if (localName(*pair) == name && !std::string_view(*pair).starts_with("xmlns"))
            return pair[1];
    return {};
}

struct XmlReader::Parse {
    XmlReader& reader;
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
        } catch (const Failure& failure) {
            parse.failure = std::make_exception_ptr(parse.placed(failure));
        } catch (...) {
            parse.failure = std::current_exception();
        }
        if (parse.failure)
            XML_StopParser(parse.expat.get(), XML_FALSE);
    }

    Failure placed(const Failure& fault) const {
        return fault.diagnostic().place.line > 0 || !reader.hasLines()
                   ? fault
                   : Failure(fault.diagnostic(), Place{.line = currentLineOf(expat.get())});
    }

    void start(const char* name, const char** attributes) {
        if (++depth > limits::nesting)
            throw reader.refusal("is nested deeper than the limit of " + grouped(limits::nesting));
        bytesSinceTag = 0;
        reader.start(localName(name), Attributes(attributes));
    }

    void end(const char* name) {
        --depth;
        reader.collected_ = nullptr;
        reader.end(localName(name));
    }

    void text(const char* characters, int length) const {
        if (reader.collected_ != nullptr &&
            reader.collected_->append(characters, length).size() > limits::lineBytes)
            throwTooLong();
    }

    void throwTooLong() const {
        throw reader.refusal(concat("has a value that is longer than the limit of ",
                                    limits::lineBytes >> 20, " MB"));
    }

    void doctype(const char* name, const char* /*system*/, const char* /*public*/,
                 int /*subset*/) const {
        throw reader.refusal(concat("has a DTD for ", cited(name), ", and those are never read"));
    }
};

void XmlReader::read(InputFile& file) {
    Parse parse{*this, {XML_ParserCreate(file.isConverted() ? "UTF-8" : nullptr), XML_ParserFree}};
    XML_Parser expat = parse.expat.get();
    if (expat == nullptr)
        throw std::bad_alloc();
    XML_SetUserData(expat, &parse);
    XML_SetElementHandler(expat, Parse::dispatch<&Parse::start>, Parse::dispatch<&Parse::end>);
    XML_SetCharacterDataHandler(expat, Parse::dispatch<&Parse::text>);
    XML_SetStartDoctypeDeclHandler(expat, Parse::dispatch<&Parse::doctype>);

    std::string block(std::size_t{256} << 10, '\0');
    for (bool isLast = false; !isLast && !isStopped_;) {
        const std::size_t count = file.read(block);
        isLast = count < block.size();
        // expat holds a tag until it ends.
        if ((parse.bytesSinceTag += count) > limits::lineBytes + 2 * block.size())
            parse.throwTooLong();
        const XML_Status status =
            XML_Parse(expat, block.data(), static_cast<int>(count), isLast ? 1 : 0);
        if (parse.failure)
            std::rethrow_exception(parse.failure);
        if (status != XML_STATUS_OK)
            throw parse.placed(
                refusal(concat("is malformed: ", XML_ErrorString(XML_GetErrorCode(expat)))));
    }
}

} // namespace dltl::core
