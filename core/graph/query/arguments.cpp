#include "graph/query/arguments.h"

#include "base/number_text.h"
#include "base/text.h"

#include <cmath>

namespace dltl::core {
namespace {

using Kind = QueryParameter::Kind;

/// A .mod file has only floats, so a whole one counts too, as far as floats hold every integer.
std::optional<std::int64_t> wholeNumberOf(Value value) {
    constexpr double exactBelow = 0x1p53;
    if (value.is(Value::Kind::Int))
        return value.integer();
    if (value.is(Value::Kind::Float) && std::abs(value.real()) < exactBelow &&
        value.real() == std::floor(value.real()))
        return static_cast<std::int64_t>(value.real());
    return std::nullopt;
}

std::optional<std::string> literalKeyOf(Value value) {
    if (value.is(Value::Kind::Str))
        return keyOf({.text = value.text()});
    if (value.is(Value::Kind::Bool))
        return xsdKey(value.isTruthy() ? "true" : "false", "boolean");
    if (const std::optional<std::int64_t> whole = wholeNumberOf(value))
        return xsdKey(concat(*whole), "integer");
    if (!value.is(Value::Kind::Float))
        return std::nullopt;
    const double number = value.real();
    const std::string text = std::isnan(number)   ? "NaN"
                             : std::isinf(number) ? (number < 0 ? "-INF" : "INF")
                                                  : formatFloat(number);
    const bool isDecimal = std::isfinite(number) && text.find('e') == std::string::npos;
    return xsdKey(text, isDecimal ? "decimal" : "double");
}

} // namespace

std::string signatureOf(const AskQuery& query) {
    std::vector<std::string> names;
    for (const QueryParameter& parameter : query.parameters)
        names.push_back(parameter.name);
    return concat('(', join(names, ", "), ')');
}

std::string iriKeyOfArgument(std::string_view text, const QueryParameter& parameter,
                             const Prefixes& prefixes) {
    if (text.starts_with('<') && text.ends_with('>'))
        return std::string(text);
    const std::size_t colon = text.find(':');
    if (colon != std::string_view::npos && parameter.kind == Kind::Iri)
        if (const auto prefix = prefixes.find(text.substr(0, colon)); prefix != prefixes.end())
            return iriKey(concat(prefix->second, text.substr(colon + 1)));
    return iriKey(concat(text.starts_with(parameter.prefix) ? "" : parameter.prefix, text));
}

std::optional<std::string> keyOfArgument(Value value, const QueryParameter& parameter,
                                         const Prefixes& prefixes) {
    if (parameter.kind == Kind::Literal)
        return literalKeyOf(value);
    if (value.is(Value::Kind::Str))
        return iriKeyOfArgument(value.text(), parameter, prefixes);
    const std::optional<std::int64_t> whole = wholeNumberOf(value);
    if (!whole || parameter.prefix.empty())
        return std::nullopt;
    return iriKey(concat(parameter.prefix, *whole));
}

std::string misfitOf(Value value, const QueryParameter& parameter) {
    return concat("the argument ", parameter.name, " must be ",
                  parameter.kind == Kind::Event     ? "an event, or the IRI of its graph"
                  : parameter.kind == Kind::Literal ? "a text, a number, True or False"
                  : parameter.prefix.empty()        ? "an IRI, as text"
                                                    : "a text or a whole number",
                  ", and not ",
                  value.is(Value::Kind::Event) || value.isEventTuple() ? "an event"
                  : value.hasItems() ? concat("a ", typeName(value))
                                     : repr(value));
}

} // namespace dltl::core
