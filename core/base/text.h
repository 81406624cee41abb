// Helpers for UTF-8 text, which is what every std::string in core holds.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace dltl::core {

inline void appendText(std::string& out, std::string_view part) {
    out += part;
}

inline void appendText(std::string& out, char part) {
    out += part;
}

template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
void appendText(std::string& out, Integer part) {
    out += std::to_string(part);
}

template <typename... Parts>
void appendAll(std::string& out, const Parts&... parts) {
    (appendText(out, parts), ...);
}

/// Joins texts, characters and integers.
template <typename... Parts>
std::string concat(const Parts&... parts) {
    std::string out;
    appendAll(out, parts...);
    return out;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// Of ASCII text: "x,y" from "xy".
std::string joinLetters(std::string_view letters, std::string_view separator);
std::vector<std::string_view> split(std::string_view text, char separator);

constexpr bool isAsciiDigit(char c) {
    return c >= '0' && c <= '9';
}

constexpr std::size_t leadingDigits(std::string_view text) {
    std::size_t count = 0;
    while (count < text.size() && isAsciiDigit(text[count]))
        ++count;
    return count;
}

constexpr bool isContinuationByte(char c) {
    return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}

bool isAscii(std::string_view text);

/// Valid UTF-8 with no NUL, which would be a sign of UTF-16 or of a binary file.
bool isText(std::string_view bytes);
inline constexpr std::string_view notTextMessage =
    "this is not UTF-8 text; save the file with the encoding UTF-8";
inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

constexpr std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

std::size_t characterCount(std::string_view text);
std::u32string toCodePoints(std::string_view text);
std::string toUtf8(std::u32string_view text);

struct Character {
    char32_t value = 0;
    std::size_t bytes = 0;
};

/// The character that starts at `offset`; zero bytes long at the end of the text.
Character characterAt(std::string_view text, std::size_t offset);
/// The character that ends at `offset`; zero bytes long at the start of the text.
Character characterBefore(std::string_view text, std::size_t offset);

/// White space as Python's `str.isspace` has it.
bool isSpace(char32_t character);
/// Whether the character at `offset` must be escaped when the text is written into a formula: it is
/// a control character or breaks a line, which could start a statement, or a `?` that could start a
/// macro.
bool needsEscape(std::string_view text, std::size_t offset);
/// A letter, digit, accent or underscore of any script.
bool isWordCharacter(char32_t character);
/// The end of the run of word characters that starts at `offset`.
std::size_t wordEnd(std::string_view text, std::size_t offset);

std::string_view trimmedLeft(std::string_view text);
std::string_view trimmedRight(std::string_view text);

inline std::string_view trimmed(std::string_view text) {
    const auto isPlain = [](char c) { return static_cast<signed char>(c) > ' '; };
    if (!text.empty() && isPlain(text.front()) && isPlain(text.back()))
        return text;
    return trimmedRight(trimmedLeft(text));
}

/// The text up to its first white space, and the trimmed rest.
std::pair<std::string_view, std::string_view> splitFirstWord(std::string_view text);

/// With `escape` before each of the `special` characters.
std::string withEscapes(std::string_view text, std::string_view special, std::string_view escape);

/// Without the quotes that may stand around a name.
std::string_view unquoted(std::string_view text);

bool equalsIgnoringCase(std::string_view a, std::string_view b);

/// If the text ends with the suffix in any letter case, takes that off and returns true.
bool removeSuffix(std::string_view& text, std::string_view suffix);

enum class LineBreaks { Replace, Keep };

/// Text that cannot steer a terminal or pass for a line of its own: tabs and line breaks become
/// spaces, and other control characters U+FFFD.
std::string withoutControls(std::string_view text, LineBreaks lineBreaks = LineBreaks::Replace);

/// User's text for a message: in quotes, on one line, and cut if it is long.
std::string cited(std::string_view text);

/// "1,000", for limits and counts in messages.
std::string grouped(std::size_t number);

/// In small letters, with leading zeros up to this many digits.
std::string hexText(char32_t number, int digits);

/// "1 case", "2 cases"
std::string counted(std::size_t number, std::string_view noun);

/// "'a', 'b' and 'c'", cut short if there are many.
std::string citedList(const std::vector<std::string>& texts);

} // namespace dltl::core
