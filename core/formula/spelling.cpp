#include "formula/spelling.h"

#include "base/ranges.h"
#include "base/text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace dltl::core {
namespace {

constexpr auto operators = std::to_array<OperatorSpelling>({
    {"->", Op::Implies, 1, true},
    {"<->", Op::Iff, 1, true},
    {"|", Op::Or, 2, true},
    {"&", Op::And, 3, true},
    {"U", Op::Until, 4, true},
    {"S", Op::Since, 4, true},
    {"W", Op::WeakUntil, 4, false},
    {"R", Op::Release, 4, false},
    {"!", Op::Not, prefixPrecedence, true},
    {"X", Op::Next, prefixPrecedence, true},
    {"Y", Op::Previous, prefixPrecedence, true},
    {"F", Op::Eventually, prefixPrecedence, true},
    {"O", Op::Once, prefixPrecedence, true},
    {"G", Op::Always, prefixPrecedence, true},
    {"H", Op::Historically, prefixPrecedence, true},
    {"WX", Op::WeakNext, prefixPrecedence, false},
    {"WY", Op::WeakPrevious, prefixPrecedence, false},
});

/// The escape that the text starts with; zero bytes long if it starts with none.
Character escapeAt(std::string_view text) {
    if (text.starts_with("\\'") || text.starts_with("\\\\"))
        return {static_cast<char32_t>(text[1]), 2};
    if (!text.starts_with("\\u{"))
        return {};
    std::uint32_t code = 0;
    const auto [end, error] = std::from_chars(text.data() + 3, text.data() + text.size(), code, 16);
    const auto close = static_cast<std::size_t>(end - text.data());
    return error == std::errc() && text.substr(close).starts_with('}') && code <= 0xFFFF &&
                   (code < 0xD800 || code > 0xDFFF)
               ? Character{code, close + 1}
               : Character{};
}

} // namespace

const OperatorSpelling* findOperator(std::string_view text) {
    return findBy(operators, &OperatorSpelling::text, text);
}

const OperatorSpelling* spellingOf(Op op) {
    op = op == Op::NextRun ? Op::Eventually : op == Op::PreviousRun ? Op::Once : op;
    return findBy(operators, &OperatorSpelling::op, op);
}

std::optional<Op> countedOperator(std::string_view word) {
    constexpr std::array ops = {Op::Next, Op::Previous, Op::NextRun, Op::PreviousRun};
    if (word.size() < 2 || word[1] == '0' || leadingDigits(word.substr(1)) + 1 < word.size())
        return std::nullopt;
    const std::size_t letter = std::string_view("XYFO").find(word[0]);
    return letter < ops.size() ? std::optional(ops[letter]) : std::nullopt;
}

bool isCommandWord(std::string_view word) {
    const auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
    return word == "agur" ||
           (word.starts_with('_') && std::ranges::any_of(word, isCapital) &&
            std::ranges::all_of(word, [&](char c) { return c == '_' || isCapital(c); }));
}

bool isPlainAtom(std::string_view name) {
    return !name.empty() && wordEnd(name, 0) == name.size() && !isAsciiDigit(name.front()) &&
           name != "true" && name != "false" && findOperator(name) == nullptr &&
           !countedOperator(name) && !isCommandWord(name);
}

std::string escapedAtom(std::string_view name) {
    std::string text;
    for (std::size_t at = 0; at < name.size();) {
        const auto [c, bytes] = characterAt(name, at);
        if (c == U'\'' || c == U'\\')
            text += '\\';
        text += needsEscape(name, at) ? concat("\\u{", hexText(c, 1), '}') : name.substr(at, bytes);
        at += bytes;
    }
    return text;
}

std::string unescapedAtom(std::string_view text) {
    std::string name;
    for (std::size_t at = 0; at < text.size();) {
        const auto [character, length] = escapeAt(text.substr(at));
        name += length > 0 ? toUtf8({&character, 1}) : std::string(1, text[at]);
        at += std::max<std::size_t>(length, 1);
    }
    return name;
}

std::string atomText(std::string_view name) {
    return isPlainAtom(name) ? std::string(name) : concat('\'', escapedAtom(name), '\'');
}

} // namespace dltl::core
