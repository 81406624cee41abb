#include "base/text.h"

#include "base/ranges.h"

#include <QByteArrayView>
#include <QString>

#include <algorithm>

namespace dltl::core {

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string out;
    for (const std::string& part : parts) {
        if (&part != &parts.front())
            out += separator;
        out += part;
    }
    return out;
}

std::string joinLetters(std::string_view letters, std::string_view separator) {
    return join(transformed(letters, concat<char>), separator);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

bool isAscii(std::string_view text) {
    unsigned char seen = 0;
    for (const char c : text)
        seen |= static_cast<unsigned char>(c);
    return seen < 0x80;
}

bool isText(std::string_view bytes) {
    return QByteArrayView(bytes).isValidUtf8() && bytes.find('\0') == std::string_view::npos;
}

std::size_t characterCount(std::string_view text) {
    return text.size() - std::ranges::count_if(text, isContinuationByte);
}

std::u32string toCodePoints(std::string_view text) {
    std::u32string characters;
    for (std::size_t offset = 0; offset < text.size();) {
        const Character character = characterAt(text, offset);
        characters += character.value;
        offset += character.bytes;
    }
    return characters;
}

std::string toUtf8(std::u32string_view text) {
    // Not QString::fromUcs4, which takes a leading U+FEFF for a byte order mark and drops it.
    QString utf16;
    for (const char32_t character : text)
        utf16 += QStringView(QChar::fromUcs4(character));
    return utf16.toStdString();
}

Character characterAt(std::string_view text, std::size_t offset) {
    if (offset >= text.size())
        return {};
    const auto lead = static_cast<unsigned char>(text[offset]);
    if (lead < 0x80)
        return {lead, 1};
    std::size_t bytes = 1;
    while (offset + bytes < text.size() && isContinuationByte(text[offset + bytes]))
        ++bytes;
    // The space keeps Qt from dropping U+FEFF, as above.
    const QString decoded = QString::fromStdString(concat(' ', text.substr(offset, bytes)));
    return {decoded.toStdU32String().at(1), bytes};
}

Character characterBefore(std::string_view text, std::size_t offset) {
    if (offset == 0)
        return {};
    std::size_t start = offset - 1;
    while (start > 0 && isContinuationByte(text[start]))
        --start;
    return {characterAt(text, start).value, offset - start};
}

bool isSpace(char32_t character) {
    return QChar::isSpace(character) || (character >= 0x1C && character <= 0x1F);
}

bool needsEscape(std::string_view text, std::size_t offset) {
    const char32_t c = characterAt(text, offset).value;
    if (c == U'?')
        return offset + 1 < text.size() && text[offset + 1] != ' ';
    // The last two are non-characters, with which Qt's text documents mark their frames.
    return c < U' ' || (c >= 0x7F && c <= 0x9F) || c == 0x2028 || c == 0x2029 || c == 0xFDD0 ||
           c == 0xFDD1;
}

bool isWordCharacter(char32_t character) {
    return character == U'_' || QChar::isLetterOrNumber(character) || QChar::isMark(character);
}

std::size_t wordEnd(std::string_view text, std::size_t offset) {
    for (Character next; isWordCharacter((next = characterAt(text, offset)).value);)
        offset += next.bytes;
    return offset;
}

std::string_view trimmedLeft(std::string_view text) {
    for (Character first; isSpace((first = characterAt(text, 0)).value);)
        text.remove_prefix(first.bytes);
    return text;
}

std::string_view trimmedRight(std::string_view text) {
    for (Character last; isSpace((last = characterBefore(text, text.size())).value);)
        text.remove_suffix(last.bytes);
    return text;
}

std::pair<std::string_view, std::string_view> splitFirstWord(std::string_view text) {
    std::size_t end = 0;
    for (Character c; (c = characterAt(text, end)).bytes > 0 && !isSpace(c.value);)
        end += c.bytes;
    return {text.substr(0, end), trimmed(text.substr(end))};
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return a.size() == b.size() &&
           QByteArrayView(a).compare(QByteArrayView(b), Qt::CaseInsensitive) == 0;
}

bool removeSuffix(std::string_view& text, std::string_view suffix) {
    const bool found = text.size() >= suffix.size() &&
                       equalsIgnoringCase(text.substr(text.size() - suffix.size()), suffix);
    if (found)
        text.remove_suffix(suffix.size());
    return found;
}

std::string withEscapes(std::string_view text, std::string_view special, std::string_view escape) {
    std::string out;
    for (const char c : text) {
        if (special.find(c) != std::string_view::npos)
            out += escape;
        out += c;
    }
    return out;
}

std::string_view unquoted(std::string_view text) {
    const bool isQuoted =
        text.size() > 1 && text.find_first_of("'\"") == 0 && text.front() == text.back();
    return isQuoted ? text.substr(1, text.size() - 2) : text;
}

std::string withoutControls(std::string_view text, LineBreaks lineBreaks) {
    std::string safe;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        const bool isC1 =
            byte == 0xC2 && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) < 0xA0;
        if (byte >= '\t' && byte <= '\r')
            safe += byte == '\n' && lineBreaks == LineBreaks::Keep ? '\n' : ' ';
        else if (byte < ' ' || byte == 0x7F || isC1)
            safe += "\uFFFD";
        else
            safe += text[at];
        at += isC1 ? 1 : 0;
    }
    return safe;
}

std::string cited(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::u32string characters = toCodePoints(text.substr(0, 4 * (longest + 1)));
    if (characters.size() > longest)
        characters.replace(longest, std::u32string::npos, U"...");
    std::ranges::replace_if(
        characters, [](char32_t c) { return QChar::category(c) == QChar::Other_Control; },
        U'\uFFFD');
    return concat('\'', toUtf8(characters), '\'');
}

std::string hexText(char32_t number, int digits) {
    return QString::number(uint{number}, 16).rightJustified(digits, '0').toStdString();
}

std::string counted(std::size_t number, std::string_view noun) {
    return concat(grouped(number), ' ', noun, number == 1 ? "" : "s");
}

std::string citedList(const std::vector<std::string>& texts) {
    constexpr std::size_t most = 30;
    std::string list;
    for (std::size_t i = 0; i < std::min(texts.size(), most); ++i)
        list += concat(i == 0 ? "" : i + 1 == texts.size() ? " and " : ", ", cited(texts[i]));
    return texts.size() > most ? concat(list, " and ", grouped(texts.size() - most), " more")
           : texts.empty()     ? "none"
                               : list;
}

std::string grouped(std::size_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t at = digits.size(); at > 3; at -= 3)
        digits.insert(at - 3, 1, ',');
    return digits;
}

} // namespace dltl::core
