#include "graph/query/token_reader.h"

#include "base/text.h"
#include "expr/letter_case.h"

#include <QUrl>

#include <algorithm>
#include <charconv>

namespace dltl::core {
namespace {

using TokenKind = RdfToken::Kind;

std::optional<std::string> featureStartedBy(const RdfToken& token) {
    if (token.is("<<"))
        return "a quoted triple";
    for (const std::string_view clause : {"GROUP", "ORDER"})
        if (token.is(clause))
            return concat(clause, " BY");
    for (const std::string_view keyword :
         {"BASE", "BIND",   "CLEAR",  "CONSTRUCT", "CREATE", "DELETE",  "DESCRIBE",
          "DROP", "EXISTS", "FROM",   "HAVING",    "INSERT", "LATERAL", "LIMIT",
          "LOAD", "OFFSET", "SELECT", "SERVICE",   "VALUES", "WITH"})
        if (token.is(keyword))
            return std::string(keyword);
    return std::nullopt;
}

} // namespace

TokenReader::TokenReader(std::string_view source, Prefixes prefixes)
    : source_(withoutByteOrderMark(source)), lexer_(source_), prefixes_(std::move(prefixes)) {
    if (!isText(source_))
        throw Failure(std::string(notTextMessage));
    prefixes_.emplace("rdf", rdfNamespace);
    prefixes_.emplace("rdfs", rdfsNamespace);
    prefixes_.emplace("xsd", xsdNamespace);
    take();
}

RdfToken TokenReader::take() {
    const RdfToken taken = next_;
    comment_.clear();
    for (std::size_t line = taken.line;; line = next_.line) {
        next_ = lexer_.next();
        if (next_.line != line + 1)
            comment_.clear();
        if (next_.kind != TokenKind::Comment)
            return taken;
        if (next_.line > taken.line)
            comment_ += concat(comment_.empty() ? "" : " ", trimmed(next_.text.substr(1)));
    }
}

bool TokenReader::accept(std::string_view spelling) {
    const bool isNext = next_.is(spelling);
    if (isNext)
        take();
    return isNext;
}

void TokenReader::expect(std::string_view spelling) {
    if (!accept(spelling))
        failExpecting(spelling.size() == 1 ? cited(spelling) : spelling);
}

RdfToken TokenReader::expect(TokenKind kind, std::string_view what) {
    if (!sees(kind))
        failExpecting(what);
    return take();
}

void TokenReader::takePrefixes() {
    while (accept("PREFIX")) {
        if (!sees(TokenKind::PrefixedName) || next_.text.find(':') + 1 != next_.text.size())
            failExpecting("a prefix with its colon, such as ont:");
        const std::string_view name = take().text;
        const std::optional<std::string> iri = sees(TokenKind::Iri) ? takeIri() : std::nullopt;
        if (!iri)
            failExpecting("an IRI in < >");
        prefixes_[std::string(name.substr(0, name.size() - 1))] = *iri;
    }
}

std::optional<std::string> TokenReader::takeIri() {
    if (sees(TokenKind::Iri)) {
        const RdfToken token = take();
        std::string iri = decode(token.text.substr(1, token.text.size() - 2), token);
        if (QUrl(QString::fromStdString(iri)).isRelative())
            refuse("a relative IRI", token);
        return iri;
    }
    if (!sees(TokenKind::PrefixedName))
        return std::nullopt;
    const RdfToken token = take();
    const std::size_t colon = token.text.find(':');
    const auto prefix = prefixes_.find(token.text.substr(0, colon));
    if (prefix == prefixes_.end())
        fail(concat("no PREFIX line declares ", token.text.substr(0, colon + 1)), token);
    std::string local(token.text.substr(colon + 1));
    std::erase(local, '\\');
    return prefix->second + local;
}

std::optional<std::string> TokenReader::takeConstant() {
    if (const std::optional<std::string> iri = takeIri())
        return iriKey(*iri);
    if (next_.is("true") || next_.is("false"))
        return xsdKey(lowered(take().text), "boolean");
    if (sees(TokenKind::String))
        return takeString();
    const bool isSigned =
        (next_.is("-") || next_.is("+")) && peekSecond().kind == TokenKind::Number;
    return sees(TokenKind::Number) || isSigned ? std::optional(takeNumber()) : std::nullopt;
}

std::string TokenReader::takeString() {
    const RdfToken token = take();
    const std::size_t quotes = token.text.size() > 2 && token.text[1] == token.text[0] ? 3 : 1;
    const std::string text =
        decode(token.text.substr(quotes, token.text.size() - 2 * quotes), token);
    if (sees(TokenKind::Language))
        return keyOf({.text = text, .language = take().text.substr(1)});
    const std::optional<std::string> datatype = accept("^^") ? takeIri() : "";
    if (!datatype)
        failExpecting("the IRI of a datatype");
    return keyOf({.text = text, .datatype = *datatype});
}

std::string TokenReader::takeNumber() {
    std::string text(sees(TokenKind::Number) ? "" : take().text);
    text += take().text;
    return xsdKey(text, text.find_first_of("eE") != std::string::npos ? "double"
                        : text.find('.') != std::string::npos         ? "decimal"
                                                                      : "integer");
}

std::string TokenReader::decode(std::string_view escaped, const RdfToken& token) const {
    constexpr std::string_view letters = "tbnrf\"'\\";
    constexpr std::string_view meanings = "\t\b\n\r\f\"'\\";
    std::string text;
    for (std::size_t at = 0; at < escaped.size(); ++at) {
        if (escaped[at] != '\\') {
            text += escaped[at];
            continue;
        }
        const char letter = ++at < escaped.size() ? escaped[at] : ' ';
        if (const std::size_t index = letters.find(letter); index != std::string_view::npos) {
            text += meanings[index];
            continue;
        }
        const std::size_t length = letter == 'u' ? 4 : 8;
        const std::string_view digits = escaped.substr(std::min(at + 1, escaped.size()), length);
        std::uint32_t code = 0;
        const char* end =
            std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
        if ((letter != 'u' && letter != 'U') || end != digits.data() + length ||
            code > QChar::LastValidCodePoint || QChar::isSurrogate(code))
            fail(R"(this has an escape that SPARQL lacks; a backslash is written \\, as in "\\d")",
                 token);
        text += toUtf8(std::u32string(1, code));
        at += length;
    }
    return text;
}

Diagnostic TokenReader::locate(Diagnostic diagnostic, const RdfToken& token) const {
    const std::size_t offset = token.text.data() - source_.data();
    const std::size_t begin = source_.substr(0, offset).find_last_of("\r\n") + 1;
    diagnostic.source = source_.substr(begin, source_.find_first_of("\r\n", offset) - begin);
    diagnostic.span = {offset - begin,
                       std::min(offset - begin + token.text.size(), diagnostic.source.size())};
    diagnostic.place.line = token.line;
    return diagnostic;
}

void TokenReader::fail(const std::string& message, const RdfToken& token) const {
    throw Failure(locate({Severity::Error, message}, token));
}

void TokenReader::failExpecting(std::string_view what) const {
    if (const std::optional<std::string> feature = featureStartedBy(next_))
        refuse(*feature, next_);
    if (next_.is("\"") || next_.is("'"))
        fail("this string lacks its closing quote", next_);
    fail(concat("expected ", what, ", but found ",
                sees(TokenKind::End) ? "the end" : cited(next_.text)),
         next_);
}

void TokenReader::refuse(std::string_view feature, const RdfToken& token) const {
    fail(concat(feature, " is not supported in propositions",
                feature.ends_with("EXISTS")
                    ? "; write the pattern itself, or MINUS { } for its absence"
                    : ""),
         token);
}

void TokenReader::warn(const std::string& message, const RdfToken& token) {
    warnings.push_back(locate(warning(message), token));
}

} // namespace dltl::core
