#include "graph/query/arguments.h"

#include "base/number_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "table/dates/dates.h"

#include <cmath>

namespace dltl::core {
namespace {

using ParameterKind = QueryParameter::Kind;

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
    const std::string text = formatXsdDouble(number);
    const bool isDecimal = std::isfinite(number) && text.find('e') == std::string::npos;
    return xsdKey(text, isDecimal ? "decimal" : "double");
}

/// The log's instants are seconds since 1970.
std::optional<std::string> typedKeyOf(Value value, std::string_view datatype) {
    constexpr std::size_t dayLength = 10;
    if (value.is(Value::Kind::Str))
        return keyOf({.text = value.text(), .datatype = datatype});
    const std::optional<std::string> plain = literalKeyOf(value);
    const std::string_view type = RdfTerm{.datatype = datatype}.xsdType();
    if (!plain || (type != "date" && type != "dateTime"))
        return plain ? std::optional(keyOf({.text = termOf(*plain).text, .datatype = datatype}))
                     : std::nullopt;
    const std::optional<double> seconds = parseFloat(termOf(*plain).text);
    const std::optional<std::string> instant = seconds ? formatDate(*seconds) : std::nullopt;
    return instant ? std::optional(
                         xsdKey(type == "date" ? instant->substr(0, dayLength) : *instant, type))
                   : std::nullopt;
}

std::optional<std::string> iriKeyOf(std::string_view text, const QueryParameter& parameter,
                                    const Prefixes& prefixes) {
    if (text.starts_with('<') && text.ends_with('>'))
        return std::string(text);
    if (parameter.kind == ParameterKind::Event || text.find("://") != std::string_view::npos)
        return iriKey(text);
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos)
        return iriKey(concat(parameter.prefix, text));
    if (const auto prefix = prefixes.find(text.substr(0, colon)); prefix != prefixes.end())
        return iriKey(concat(prefix->second, text.substr(colon + 1)));
    return text.starts_with(parameter.prefix) ? std::optional(iriKey(text)) : std::nullopt;
}

} // namespace

std::string signatureOf(const AskQuery& query) {
    return concat('(', join(transformed(query.parameters, &QueryParameter::name), ", "), ')');
}

std::optional<std::string> keyOfArgument(Value value, const QueryParameter& parameter,
                                         const Prefixes& prefixes) {
    if (parameter.kind == ParameterKind::Literal)
        return parameter.prefix.empty() ? literalKeyOf(value) : typedKeyOf(value, parameter.prefix);
    if (value.is(Value::Kind::Str))
        return iriKeyOf(value.text(), parameter, prefixes);
    if (value.is(Value::Kind::None) && parameter.kind == ParameterKind::Event)
        return iriKey(""); // No graph has this name.
    const std::optional<std::int64_t> whole = wholeNumberOf(value);
    if (!whole || parameter.prefix.empty())
        return std::nullopt;
    return iriKey(concat(parameter.prefix, *whole));
}

std::string argumentTypeError(Value value, const QueryParameter& parameter) {
    if (value.is(Value::Kind::Str))
        return concat("no PREFIX line declares the prefix of ", repr(value),
                      "; a whole IRI is written in < >");
    return concat("the argument ", parameter.name, " must be ",
                  parameter.kind == ParameterKind::Event     ? "an event, or the IRI of its graph"
                  : parameter.kind == ParameterKind::Literal ? "a text, a number, True or False"
                  : parameter.prefix.empty()                 ? "an IRI, as text"
                                                             : "a text or a whole number",
                  ", and not ",
                  value.is(Value::Kind::Event) || value.isEventTuple() ? "an event"
                  : value.hasItems() ? concat("a ", typeName(value))
                                     : repr(value));
}

} // namespace dltl::core
