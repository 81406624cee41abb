#include "expr/escapes.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <charconv>
#include <cstdint>

namespace dltl::core {
namespace {

struct Escape {
    std::string meaning;
    std::size_t length;
};

Escape readCodePoint(std::string_view text, std::size_t digitCount, std::size_t offset) {
    const std::string_view digits = text.substr(2, digitCount);
    const char* const end = digits.data() + digits.size();
    const Span span{offset, offset + 2 + digits.size()};
    std::uint32_t value = 0;
    if (digits.size() < digitCount || std::from_chars(digits.data(), end, value, 16).ptr != end)
        throw Failure::syntax(concat("\\", text[1], " takes ", digitCount,
                                     " hexadecimal digits; a backslash itself is written \\\\\\\\"),
                              span);
    if (value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        throw Failure::syntax("this escape names no character", span);
    return {toUtf8(std::u32string(1, value)), 2 + digitCount};
}

/// `text` starts with a backslash, at `offset` of the body.
Escape readEscape(std::string_view text, std::size_t offset) {
    constexpr std::string_view letters = "\\'\"abfnrtv";
    constexpr std::string_view meanings = "\\'\"\a\b\f\n\r\t\v";
    const char letter = text.size() > 1 ? text[1] : ' ';
    if (const std::size_t known = letters.find(letter); known != std::string_view::npos)
        return {std::string(1, meanings[known]), 2};
    if (letter == '\n')
        return {"", 2};
    if (letter == 'x' || letter == 'u' || letter == 'U')
        return readCodePoint(text, letter == 'x' ? 2 : letter == 'u' ? 4 : 8, offset);
    if (letter == 'N')
        throw Failure::syntax("\\N{...} is not supported; type the character itself",
                              {offset, offset + 2});
    if (letter >= '0' && letter <= '7') {
        std::uint32_t value = 0;
        const char* const limit = text.data() + std::min<std::size_t>(text.size(), 4);
        const char* const end = std::from_chars(text.data() + 1, limit, value, 8).ptr;
        return {toUtf8(std::u32string(1, value)), static_cast<std::size_t>(end - text.data())};
    }
    return {"\\", 1};
}

} // namespace

Unescaped unescape(std::string_view body) {
    Unescaped result;
    result.text.reserve(body.size());
    result.offsets.reserve(body.size() + 1);
    for (std::size_t at = 0; at < body.size();) {
        if (body[at] != '\\') {
            result.text += body[at];
            result.offsets.push_back(at++);
            continue;
        }
        const Escape escape = readEscape(body.substr(at), at);
        result.text += escape.meaning;
        result.offsets.resize(result.text.size(), at);
        at += escape.length;
    }
    result.offsets.push_back(body.size());
    return result;
}

std::string escapedForDataString(std::string_view text) {
    std::string out;
    for (std::size_t at = 0; at < text.size();) {
        const auto [c, bytes] = characterAt(text, at);
        if (c == U'\\')
            out += R"(\\\\)";
        else if (c == U'\'')
            out += R"(\\')";
        else if (c == U'"' || needsEscape(text, at))
            out += c <= 0xFF ? R"(\\x)" + hexText(c, 2) : R"(\\u)" + hexText(c, 4);
        else
            out += text.substr(at, bytes);
        at += bytes;
    }
    return out;
}

} // namespace dltl::core
