// The methods of strings.
#include "base/text.h"
#include "expr/collections.h"
#include "expr/functions.h"
#include "expr/letter_case.h"

#include <algorithm>

namespace dltl::core {
namespace {

using ValueKind = Value::Kind;
constexpr std::size_t npos = std::string_view::npos;

enum class Side { Left, Right, Both };

Value expected(std::string_view type, Value found, Context& context) {
    return context.raise(concat("TypeError: expected ", type, ", but got ", typeName(found)));
}

Value optionalArgument(Arguments arguments, std::size_t index, Value otherwise = {}) {
    return index < arguments.size() ? arguments[index] : otherwise;
}

template <std::string (*convert)(std::string_view)>
Value converted(Arguments arguments, Context& context) {
    return context.makeStr(convert(arguments[0].text()));
}

template <bool (*test)(std::string_view)>
Value tested(Arguments arguments, Context& /*context*/) {
    return Value::ofBool(test(arguments[0].text()));
}

/// For methods whose one argument is a string.
template <Value (*method)(std::string_view, std::string_view, Context&)>
Value withText(Arguments arguments, Context& context) {
    if (!arguments[1].is(ValueKind::Str))
        return expected("str", arguments[1], context);
    return method(arguments[0].text(), arguments[1].text(), context);
}

template <Side side>
Value strip(Arguments arguments, Context& context) {
    const Value characters = optionalArgument(arguments, 1);
    if (!characters.is(ValueKind::None) && !characters.is(ValueKind::Str))
        return expected("str", characters, context);
    const std::u32string set = toCodePoints(characters.is(ValueKind::Str) ? characters.text() : "");
    const auto goes = [&](Character c) {
        return c.bytes > 0 &&
               (characters.is(ValueKind::None) ? isSpace(c.value) : set.find(c.value) != npos);
    };
    std::string_view text = arguments[0].text();
    for (Character c; side != Side::Right && goes(c = characterAt(text, 0));)
        text.remove_prefix(c.bytes);
    for (Character c; side != Side::Left && goes(c = characterBefore(text, text.size()));)
        text.remove_suffix(c.bytes);
    return Value::ofStr(text);
}

template <Side side>
Value hasAffix(Arguments arguments, Context& context) {
    const std::string_view text = arguments[0].text();
    for (const Value affix :
         arguments[1].is(ValueKind::Tuple) ? arguments[1].items() : arguments.subspan(1)) {
        if (!affix.is(ValueKind::Str))
            return expected("str", affix, context);
        if (side == Side::Left ? text.starts_with(affix.text()) : text.ends_with(affix.text()))
            return Value::ofBool(true);
    }
    return Value::ofBool(false);
}

template <Side side>
Value removeAffix(std::string_view text, std::string_view affix, Context& /*context*/) {
    if (side == Side::Left && text.starts_with(affix))
        text.remove_prefix(affix.size());
    else if (side == Side::Right && text.ends_with(affix))
        text.remove_suffix(affix.size());
    return Value::ofStr(text);
}

std::size_t findFrom(Side side, std::string_view text, std::string_view part) {
    return side == Side::Left ? text.find(part) : text.rfind(part);
}

template <Side side, bool mustFind>
Value find(std::string_view text, std::string_view part, Context& /*context*/) {
    const std::size_t at = findFrom(side, text, part);
    if (at != npos)
        return Value::ofSize(characterCount(text.substr(0, at)));
    return mustFind ? Value::ofError("ValueError: the substring is not there") : Value::ofInt(-1);
}

/// The parts around at most `limit` separators, counted from `side`; a negative limit is none.
std::vector<Value> splitAt(Side side, std::string_view text, std::string_view separator,
                           std::int64_t limit) {
    std::vector<Value> parts;
    for (std::size_t at = 0; limit-- != 0 && (at = findFrom(side, text, separator)) != npos;) {
        const std::string_view before = text.substr(0, at);
        const std::string_view after = text.substr(at + separator.size());
        parts.push_back(Value::ofStr(side == Side::Left ? before : after));
        text = side == Side::Left ? after : before;
    }
    parts.push_back(Value::ofStr(text));
    return parts;
}

std::vector<Value> splitAtSpaces(Side side, std::string_view text, std::int64_t limit) {
    const bool fromLeft = side == Side::Left;
    std::vector<Value> words;
    while (!(text = fromLeft ? trimmedLeft(text) : trimmedRight(text)).empty()) {
        std::size_t length = limit-- == 0 ? text.size() : 0;
        while (length < text.size()) {
            const Character next =
                fromLeft ? characterAt(text, length) : characterBefore(text, text.size() - length);
            if (isSpace(next.value))
                break;
            length += next.bytes;
        }
        words.push_back(Value::ofStr(text.substr(fromLeft ? 0 : text.size() - length, length)));
        text = text.substr(fromLeft ? length : 0, text.size() - length);
    }
    return words;
}

std::int64_t limitOf(Value count) {
    return std::max<std::int64_t>(count.integer(), -1);
}

Value emptySeparator() {
    return Value::ofError("ValueError: the separator is empty");
}

template <Side side>
Value splitText(Arguments arguments, Context& context) {
    const Value separator = optionalArgument(arguments, 1);
    const Value limit = optionalArgument(arguments, 2, Value::ofInt(-1));
    if (!limit.isIntegral())
        return expected("int", limit, context);
    if (!separator.is(ValueKind::None) && !separator.is(ValueKind::Str))
        return expected("str", separator, context);
    if (separator.is(ValueKind::Str) && separator.text().empty())
        return emptySeparator();
    std::vector<Value> parts =
        separator.is(ValueKind::Str)
            ? splitAt(side, arguments[0].text(), separator.text(), limitOf(limit))
            : splitAtSpaces(side, arguments[0].text(), limitOf(limit));
    if (side == Side::Right)
        std::reverse(parts.begin(), parts.end());
    return context.makeItems(ValueKind::List, parts);
}

template <Side side>
Value partition(std::string_view text, std::string_view separator, Context& context) {
    if (separator.empty())
        return emptySeparator();
    const std::vector<Value> halves = splitAt(side, text, separator, 1);
    const Value nothing = Value::ofStr("");
    const bool isFound = halves.size() > 1;
    std::array parts = {halves[0], isFound ? Value::ofStr(separator) : nothing,
                        isFound ? halves[1] : nothing};
    if (side == Side::Right)
        std::reverse(parts.begin(), parts.end());
    return context.makeItems(ValueKind::Tuple, parts);
}

Value count(std::string_view text, std::string_view part, Context& /*context*/) {
    return Value::ofSize(part.empty() ? characterCount(text) + 1
                                      : splitAt(Side::Left, text, part, -1).size() - 1);
}

Value joined(std::string_view separator, std::span<const Value> parts, Context& context) {
    std::string out;
    for (const Value& part : parts) {
        if (!part.is(ValueKind::Str))
            return expected("str", part, context);
        if (&part != parts.data())
            out += separator;
        out += part.text();
        checkComputedSize(static_cast<double>(out.size()));
    }
    return context.makeStr(out);
}

Value joinItems(Arguments arguments, Context& context) {
    const Value parts = iterate(arguments[1], context);
    return parts.isError() ? parts : joined(arguments[0].text(), parts.items(), context);
}

/// The parts around at most `limit` empty separators: there is one beside every character.
std::vector<Value> splitAtNothing(std::string_view text, std::int64_t limit) {
    std::vector<Value> parts;
    for (std::size_t length = 0; limit-- != 0; length = characterAt(text, 0).bytes) {
        parts.push_back(Value::ofStr(text.substr(0, length)));
        text.remove_prefix(length);
        if (text.empty())
            break;
    }
    parts.push_back(Value::ofStr(text));
    return parts;
}

Value replace(Arguments arguments, Context& context) {
    const Value limit = optionalArgument(arguments, 3, Value::ofInt(-1));
    for (const Value text : arguments.subspan(1, 2))
        if (!text.is(ValueKind::Str))
            return expected("str", text, context);
    if (!limit.isIntegral())
        return expected("int", limit, context);
    const std::string_view text = arguments[0].text();
    const std::string_view old = arguments[1].text();
    return joined(arguments[2].text(),
                  old.empty() ? splitAtNothing(text, limitOf(limit))
                              : splitAt(Side::Left, text, old, limitOf(limit)),
                  context);
}

Value zeroFill(Arguments arguments, Context& context) {
    if (!arguments[1].isIntegral())
        return expected("int", arguments[1], context);
    checkComputedSize(arguments[1].real());
    std::string text(arguments[0].text());
    const auto length = static_cast<std::int64_t>(characterCount(text));
    text.insert(text.find_first_of("+-") == 0 ? 1 : 0,
                std::max(arguments[1].integer(), length) - length, '0');
    return context.makeStr(text);
}

constexpr auto stringMethodTable = std::to_array<NativeFunction>({
    {"capitalize", 0, 0, converted<capitalized>},
    {"casefold", 0, 0, converted<caseFolded>},
    {"count", 1, 1, withText<count>},
    {"endswith", 1, 1, hasAffix<Side::Right>},
    {"find", 1, 1, withText<find<Side::Left, false>>},
    {"index", 1, 1, withText<find<Side::Left, true>>},
    {"isalnum", 0, 0, tested<isAllAlphanumeric>},
    {"isalpha", 0, 0, tested<isAllLetters>},
    {"isascii", 0, 0, tested<isAscii>},
    {"isdecimal", 0, 0, tested<isAllDecimals>},
    {"isdigit", 0, 0, tested<isAllDigits>},
    {"islower", 0, 0, tested<isAllLower>},
    {"isnumeric", 0, 0, tested<isAllNumeric>},
    {"isspace", 0, 0, tested<isAllSpace>},
    {"isupper", 0, 0, tested<isAllUpper>},
    {"join", 1, 1, joinItems},
    {"lower", 0, 0, converted<lowered>},
    {"lstrip", 0, 1, strip<Side::Left>},
    {"partition", 1, 1, withText<partition<Side::Left>>},
    {"removeprefix", 1, 1, withText<removeAffix<Side::Left>>},
    {"removesuffix", 1, 1, withText<removeAffix<Side::Right>>},
    {"replace", 2, 3, replace},
    {"rfind", 1, 1, withText<find<Side::Right, false>>},
    {"rindex", 1, 1, withText<find<Side::Right, true>>},
    {"rpartition", 1, 1, withText<partition<Side::Right>>},
    {"rsplit", 0, 2, splitText<Side::Right>},
    {"rstrip", 0, 1, strip<Side::Right>},
    {"split", 0, 2, splitText<Side::Left>},
    {"startswith", 1, 1, hasAffix<Side::Left>},
    {"strip", 0, 1, strip<Side::Both>},
    {"title", 0, 0, converted<titled>},
    {"upper", 0, 0, converted<uppered>},
    {"zfill", 1, 1, zeroFill},
});

} // namespace

std::span<const NativeFunction> stringMethods() {
    return stringMethodTable;
}

} // namespace dltl::core
