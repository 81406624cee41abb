#include "graph/query/literals.h"

#include "base/number_text.h"
#include "base/text.h"
#include "table/dates/dates.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace dltl::core {
namespace {

/// In the order in which SPARQL promotes them.
enum class NumberType { Integer, Decimal, Float, Double };

std::optional<NumberType> numberTypeOf(const RdfTerm& term) {
    constexpr auto integers = std::to_array<std::string_view>(
        {"integer", "int", "long", "short", "byte", "nonNegativeInteger", "positiveInteger",
         "nonPositiveInteger", "negativeInteger", "unsignedInt", "unsignedLong", "unsignedShort",
         "unsignedByte"});
    const std::string_view type = term.xsdType();
    if (std::ranges::find(integers, type) != integers.end())
        return NumberType::Integer;
    if (type == "decimal")
        return NumberType::Decimal;
    if (type == "float")
        return NumberType::Float;
    return type == "double" ? std::optional(NumberType::Double) : std::nullopt;
}

/// Compares digit by digit, since SNOMED CT's identifiers are too long for a double.
std::strong_ordering orderOfDecimals(std::string_view a, std::string_view b) {
    const auto magnitude = [](std::string_view text) {
        text.remove_prefix(std::min(text.find_first_not_of("+-0"), text.size()));
        const std::string_view whole = text.substr(0, text.find('.'));
        const std::string_view fraction = text.substr(std::min(whole.size() + 1, text.size()));
        return std::tuple(whole.size(), whole,
                          fraction.substr(0, fraction.find_last_not_of('0') + 1));
    };
    const auto isNegative = [&](std::string_view text) {
        return text[0] == '-' && magnitude(text) != magnitude("0");
    };
    if (isNegative(a) != isNegative(b))
        return isNegative(b) <=> isNegative(a);
    return isNegative(a) ? magnitude(b) <=> magnitude(a) : magnitude(a) <=> magnitude(b);
}

std::optional<bool> booleanOf(const RdfTerm& term) {
    if (term.xsdType() != "boolean")
        return std::nullopt;
    if (term.text == "true" || term.text == "1")
        return true;
    return term.text == "false" || term.text == "0" ? std::optional(false) : std::nullopt;
}

/// An xsd:dateTimeStamp is an xsd:dateTime that must have its zone.
std::string_view comparedTypeOf(const RdfTerm& term) {
    return term.xsdType() == "dateTimeStamp" ? "dateTime" : term.xsdType();
}

/// The instant of an xsd:dateTime, or the one at which an xsd:date starts.
DateReadings instantOf(const RdfTerm& term) {
    constexpr std::size_t dayLength = 10;
    const bool hasTime = term.text.size() > dayLength && term.text[dayLength] == 'T';
    if (term.text.size() < dayLength || comparedTypeOf(term) != (hasTime ? "dateTime" : "date"))
        return {};
    const DateReadings date = readDate(
        hasTime ? std::string(term.text)
                : concat(term.text.substr(0, dayLength), "T00:00:00", term.text.substr(dayLength)));
    return term.xsdType() == "dateTimeStamp" && date.offset == noOffset ? DateReadings() : date;
}

std::optional<std::partial_ordering> orderOfInstants(const RdfTerm& a, const RdfTerm& b) {
    constexpr double widestZone = 14 * 3600;
    const DateReadings first = instantOf(a);
    const DateReadings second = instantOf(b);
    if (!first.certain || !second.certain || comparedTypeOf(a) != comparedTypeOf(b) ||
        ((first.offset != noOffset) != (second.offset != noOffset) &&
         std::abs(*first.certain - *second.certain) <= widestZone))
        return std::nullopt;
    return *first.certain <=> *second.certain;
}

bool hasKnownValue(const RdfTerm& term) {
    return term.isString() || numberOf(term) || booleanOf(term).has_value() ||
           instantOf(term).certain;
}

} // namespace

std::optional<double> numberOf(const RdfTerm& term) {
    const std::optional<NumberType> type = numberTypeOf(term);
    if (!type)
        return std::nullopt;
    const std::string_view allowed = *type == NumberType::Integer   ? "+-0123456789"
                                     : *type == NumberType::Decimal ? "+-0123456789."
                                                                    : "+-0123456789.eEINFa";
    if (term.text.find_first_not_of(allowed) != std::string_view::npos)
        return std::nullopt;
    const std::optional<double> number = parseFloat(term.text);
    return number && *type == NumberType::Float ? static_cast<float>(*number) : number;
}

std::optional<std::partial_ordering> orderOf(const RdfTerm& a, const RdfTerm& b) {
    if (a.isString() && b.isString())
        return a.language == b.language ? std::optional(a.text <=> b.text) : std::nullopt;
    if (const auto x = numberOf(a), y = numberOf(b); x && y) {
        const std::optional<NumberType> wider = std::max(numberTypeOf(a), numberTypeOf(b));
        if (wider <= NumberType::Decimal)
            return orderOfDecimals(a.text, b.text);
        return wider == NumberType::Float ? static_cast<float>(*x) <=> static_cast<float>(*y)
                                          : *x <=> *y;
    }
    if (const auto x = booleanOf(a), y = booleanOf(b); x && y)
        return *x <=> *y;
    return orderOfInstants(a, b);
}

std::optional<bool> areEqual(const RdfTerm& a, const RdfTerm& b) {
    if (const auto order = orderOf(a, b))
        return std::is_eq(*order);
    if (a.kind == b.kind && a.text == b.text && a.language == b.language &&
        a.datatype == b.datatype)
        return true;
    const auto isUnlikeAnyValue = [](const RdfTerm& term) {
        return term.kind != RdfTerm::Kind::Literal || !term.language.empty();
    };
    // A literal whose value is unknown may be another spelling of the other.
    if (isUnlikeAnyValue(a) || isUnlikeAnyValue(b) ||
        (hasKnownValue(a) && hasKnownValue(b) && comparedTypeOf(a) != comparedTypeOf(b)))
        return false;
    return std::nullopt;
}

std::optional<bool> truthOf(const RdfTerm& term) {
    if (term.isString())
        return !term.text.empty();
    if (term.xsdType() == "boolean")
        return booleanOf(term).value_or(false);
    if (!numberTypeOf(term))
        return std::nullopt;
    const double number = numberOf(term).value_or(0);
    return number != 0 && !std::isnan(number);
}

} // namespace dltl::core
