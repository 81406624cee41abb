#include "log/xes/xes_parser.h"

#include "base/limits.h"
#include "base/text.h"
#include "table/xml_position.h"
#include "table/xml_reader.h"

#include <QStringDecoder>

#include <utility>

namespace dltl::core {
namespace {

/// As in XML, a carriage return is one unless a line feed follows.
std::size_t lineBreaksIn(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at)
        ++count;
    for (std::size_t at = 0; (at = text.find('\r', at)) != std::string_view::npos; ++at)
        count += text.substr(at).starts_with("\r\n") ? 0 : 1;
    return count;
}

/// Teaches expat an encoding of one byte a character, such as windows-1252.
int describeEncoding(void* /*data*/, const char* name, XML_Encoding* encoding) {
    for (int byte = 0; byte < 256; ++byte) {
        QStringDecoder decoder(name);
        const char input = static_cast<char>(byte);
        const QString text =
            decoder.isValid() ? QString(decoder(QByteArrayView(&input, 1))) : QString();
        if (text.size() != 1)
            return XML_STATUS_ERROR;
        encoding->map[byte] = text[0] == QChar::ReplacementCharacter ? -1 : text[0].unicode();
    }
    return XML_STATUS_OK;
}

Diagnostic explain(XML_Error error) {
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
        error == XML_ERROR_PARTIAL_CHAR)
        return compose("the file ends before its XML does; it may be truncated");
    if (error == XML_ERROR_UNKNOWN_ENCODING || error == XML_ERROR_INCORRECT_ENCODING)
        return compose("the declared encoding is unknown or wrong; name the right one with ",
                       optionFlag("encoding"));
    return compose(
        "the XML is malformed: ", XML_ErrorString(error),
        error == XML_ERROR_INVALID_TOKEN
            ? compose("; look for a bare & or <, or name the file's ", optionFlag("encoding"))
            : Diagnostic());
}

} // namespace

/// No exception may pass through expat, so it is kept for `feed` to throw.
template <auto handler, typename... Arguments>
void XesParser::dispatch(void* self, Arguments... arguments) {
    auto& parser = *static_cast<XesParser*>(self);
    parser.bytesFedAtTag_ = parser.bytesFed_;
    try {
        if (!parser.failure_)
            (parser.*handler)(arguments...);
    } catch (...) {
        parser.failure_ = std::current_exception();
        XML_StopParser(parser.expat_, XML_FALSE);
    }
}

XesParser::XesParser(bool isUtf8) : expat_(XML_ParserCreate(isUtf8 ? "UTF-8" : nullptr)) {
    if (expat_ == nullptr)
        throw std::bad_alloc();
    XML_SetUserData(expat_, this);
    XML_SetElementHandler(expat_, dispatch<&XesParser::startElement>,
                          dispatch<&XesParser::endElement>);
    XML_SetUnknownEncodingHandler(expat_, describeEncoding, nullptr);
    // expat opens no file by itself, but it would silently leave out what one defines.
    XML_SetStartDoctypeDeclHandler(
        expat_, [](void* self, const char*, const char* systemId, const char*, int) {
            dispatch<&XesParser::refuseExternal>(self, systemId);
        });
    XML_SetEntityDeclHandler(expat_, [](void* self, const char*, int, const char*, int, const char*,
                                        const char* systemId, const char*, const char*) {
        dispatch<&XesParser::refuseExternal>(self, systemId);
    });
}

XesParser::~XesParser() {
    XML_ParserFree(expat_);
}

void XesParser::feed(std::string_view bytes, bool isLast) {
    bytesFed_ += bytes.size();
    if (XML_Parse(expat_, bytes.data(), static_cast<int>(bytes.size()), isLast ? 1 : 0) !=
        XML_STATUS_OK) {
        if (failure_)
            std::rethrow_exception(failure_);
        throw Failure(explain(XML_GetErrorCode(expat_)), Place{.line = line()});
    }
    // expat holds a tag until it ends. One at the limit may be twice as long in the file.
    if (bytesFed_ - bytesFedAtTag_ > 2 * limits::lineBytes + bytes.size())
        throwTooLong();
}

std::size_t XesParser::feedLastTraces(std::string_view bytes) {
    const std::size_t firstLine = countedLine_ = line();
    uncounted_ = bytes;
    bytesFed_ += bytes.size();
    XML_Parse(expat_, bytes.data(), static_cast<int>(bytes.size()), 1);
    if (failure_)
        std::rethrow_exception(failure_);
    if (XML_GetErrorCode(expat_) != XML_ERROR_NO_ELEMENTS) // The root is still open.
        lastTraceEnd_ = 0;
    return countedLine_ + lineBreaksIn(*uncounted_) - firstLine;
}

std::size_t XesParser::line() const {
    if (!uncounted_)
        return currentLineOf(expat_);
    const std::size_t passed =
        uncounted_->size() - std::min(uncounted_->size(), bytesFed_ - currentStartOf(expat_));
    countedLine_ += lineBreaksIn(uncounted_->substr(0, passed));
    uncounted_->remove_prefix(passed);
    return countedLine_;
}

XesPart XesParser::takePart() {
    return std::exchange(part_, {});
}

void XesParser::refuseExternal(const char* systemId) const {
    if (systemId != nullptr)
        throw Failure(concat("the file refers to the external entity ", cited(systemId),
                             ", and those are never opened"),
                      Place{.line = line()});
}

void XesParser::startElement(const char* qualifiedName, const char** properties) {
    const std::string_view name = localName(qualifiedName);
    if (scopes_.empty()) {
        if (name != "log")
            throw Failure(
                concat("this is no XES log: its root element is ", cited(name), ", not 'log'"),
                Place{.line = line()});
        prologLength_ = currentEndOf(expat_);
        return scopes_.push_back(Scope::Log);
    }
    if (scopes_.size() > limits::nesting + 2)
        throw Failure(
            concat("attributes are nested deeper than the limit of ", grouped(limits::nesting)),
            Place{.line = line()});

    const Scope outer = scopes_.back();
    Scope scope = Scope::Skipped;
    if (const std::optional<XesType> type = xesTypeOfElement(name);
        type && outer != Scope::Skipped) {
        startAttribute(*type, properties);
        scope = Scope::Attribute;
    } else if (outer == Scope::Trace && name == "event") {
        part_.events.rows.rowLines.push_back(static_cast<std::uint32_t>(line()));
        ++part_.traceLengths.back();
        scope = Scope::Event;
    } else if (outer == Scope::Log) {
        scope = startInLog(name, properties);
    }
    if (scope == Scope::Skipped && outer != Scope::Skipped)
        part_.skippedElements.add(line(), name);
    scopes_.push_back(scope);
}

XesParser::Scope XesParser::startInLog(std::string_view name, const char** properties) {
    if (name == "trace") {
        part_.traces.rows.rowLines.push_back(static_cast<std::uint32_t>(line()));
        part_.traceLengths.push_back(0);
        return Scope::Trace;
    }
    if (name != "extension" && name != "global" && name != "classifier")
        return Scope::Skipped;
    XesHeader::Element& element = header_.elements.emplace_back();
    element.name = name;
    element.cell = static_cast<char>(XesType::Container);
    for (; *properties != nullptr; properties += 2)
        if (!std::string_view(properties[0]).starts_with("xmlns"))
            element.properties.emplace_back(localName(properties[0]), properties[1]);
    if (name == "global" && element.property("scope").empty()) { // Other tools need it spelt out.
        std::erase_if(element.properties, [](const auto& it) { return it.first == "scope"; });
        element.properties.emplace_back("scope", "event");
    }
    return Scope::Declaration;
}

void XesParser::startAttribute(XesType type, const char** properties) {
    const char* key = nullptr;
    const char* value = nullptr;
    for (; *properties != nullptr; properties += 2)
        if (const std::string_view name = localName(properties[0]);
            name == "key" || name == "value")
            (name == "key" ? key : value) = properties[1];

    const Scope outer = scopes_.back();
    if ((outer == Scope::Trace || outer == Scope::Event) &&
        (key == nullptr || (hasValue(type) && value == nullptr)))
        throw Failure(
            concat("this <", elementOf(type), "> has no ", key == nullptr ? "key" : "value"),
            Place{.line = line()});
    if (outer == Scope::Attribute) {
        cell_.append(1, xesChildOpen).append(key != nullptr ? key : "").append(1, xesKeyEnd);
    } else {
        key_ = key != nullptr ? key : "";
        cell_.clear();
        cellLine_ = type == XesType::String ? 0 : static_cast<std::uint32_t>(line());
    }
    cell_ += static_cast<char>(type);
    cell_ += value != nullptr ? value : "";
    if (cell_.size() > limits::lineBytes)
        throwTooLong();
}

void XesParser::throwTooLong() const {
    throw Failure(
        concat("an attribute is longer than the limit of ", limits::lineBytes >> 20, " MB"),
        Place{.line = line()});
}

void XesParser::endElement(const char* /*qualifiedName*/) {
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    if (scope == Scope::Attribute)
        endAttribute();
    else if (scope == Scope::Trace)
        lastTraceEnd_ = currentEndOf(expat_);
}

void XesParser::endAttribute() {
    const Scope outer = scopes_.back();
    if (outer == Scope::Attribute)
        cell_ += xesChildClose;
    else if (outer == Scope::Event || outer == Scope::Trace)
        store(outer == Scope::Event ? part_.events : part_.traces);
    else
        (outer == Scope::Log ? header_.attributes : header_.elements.back().cell) +=
            concat(xesChildOpen, key_, xesKeyEnd, cell_, xesChildClose);
}

void XesParser::store(KeyedRows& table) {
    // Events mostly have their keys in the same order.
    const std::size_t column = lastColumn_ =
        lastColumn_ + 1 < table.keys.size() && table.keys[lastColumn_ + 1] == key_
            ? lastColumn_ + 1
            : table.keys.intern(key_);
    if (column == table.rows.columns.size())
        table.rows.columns.emplace_back();
    CellPart& cells = table.rows.columns[column];
    const std::size_t rowCount = table.rows.rowLines.size();
    checkTableSize(rowCount, table.keys.size());
    if (cells.codes.size() == rowCount)
        part_.repeatedKeys.add(line(), key_);
    cells.codes.resize(rowCount);
    cells.lines.resize(rowCount);
    cells.codes.back() = cells.codeOf(cell_);
    cells.lines.back() = cellLine_ != 0 ? cellLine_ : table.rows.rowLines.back();
}

} // namespace dltl::core
