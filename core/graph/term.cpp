#include "graph/term.h"

#include "base/text.h"

#include <QByteArray>

#include <algorithm>
#include <cctype>

namespace dltl::core {
namespace {

std::string abbreviatedIri(std::string_view iri, const Prefixes& prefixes) {
    const Prefixes::value_type* best = nullptr;
    for (const auto& entry : prefixes)
        if (iri.starts_with(entry.second) &&
            (best == nullptr || entry.second.size() > best->second.size()))
            best = &entry;
    return best == nullptr ? iriKey(iri)
                           : concat(best->first, ':', iri.substr(best->second.size()));
}

} // namespace

std::string_view RdfTerm::xsdType() const {
    return datatype.starts_with(xsdNamespace) ? datatype.substr(xsdNamespace.size()) : "";
}

RdfTerm termOf(std::string_view key) {
    if (key[0] == '<')
        return {RdfTerm::Kind::Iri, key.substr(1, key.size() - 2)};
    if (key[0] == '_')
        return {RdfTerm::Kind::Blank, key.substr(2)};
    const bool isTyped = key.back() == '>';
    const std::size_t end = key.rfind(isTyped ? "\"^^<" : "\"");
    RdfTerm literal{.text = key.substr(1, end - 1)};
    if (isTyped)
        literal.datatype = key.substr(end + 4, key.size() - end - 5);
    else if (end + 1 < key.size())
        literal.language = key.substr(end + 2);
    return literal;
}

std::string keyOf(const RdfTerm& term) {
    if (term.kind == RdfTerm::Kind::Iri)
        return iriKey(term.text);
    if (term.kind == RdfTerm::Kind::Blank)
        return concat("_:", term.text);
    if (!term.language.empty())
        return concat('"', term.text, "\"@",
                      QByteArrayView(term.language).toByteArray().toLower().toStdString());
    if (term.datatype.empty() || term.xsdType() == "string")
        return concat('"', term.text, '"');
    return concat('"', term.text, "\"^^<", term.datatype, '>');
}

std::string iriKey(std::string_view iri) {
    return concat('<', iri, '>');
}

std::string xsdKey(std::string_view text, std::string_view xsdType) {
    return keyOf({.text = text, .datatype = concat(xsdNamespace, xsdType)});
}

std::string abbreviated(std::string_view key, const Prefixes& prefixes) {
    const RdfTerm term = termOf(key);
    if (term.kind == RdfTerm::Kind::Iri)
        return abbreviatedIri(term.text, prefixes);
    if (term.datatype.empty())
        return std::string(key);
    return concat('"', term.text, "\"^^", abbreviatedIri(term.datatype, prefixes));
}

std::string inSparql(std::string_view key, const Prefixes& prefixes) {
    const auto iri = [&](std::string_view whole) {
        const std::string name = abbreviatedIri(whole, prefixes);
        const std::string_view local = std::string_view(name).substr(name.find(':') + 1);
        const bool isPlain =
            !local.starts_with('-') && std::ranges::all_of(local, [](unsigned char c) {
                return std::isalnum(c) != 0 || c == '_' || c == '-';
            });
        return isPlain ? name : iriKey(whole);
    };
    const RdfTerm term = termOf(key);
    if (term.kind != RdfTerm::Kind::Literal)
        return term.kind == RdfTerm::Kind::Iri ? iri(term.text) : "[]";
    std::string text = "\"";
    for (const char c : term.text)
        text += c == '\n'   ? "\\n"
                : c == '\r' ? "\\r"
                            : concat(c == '"' || c == '\\' ? "\\" : "", c);
    return concat(text, '"', term.language.empty() ? "" : "@", term.language,
                  term.datatype.empty() ? "" : "^^" + iri(term.datatype));
}

} // namespace dltl::core
