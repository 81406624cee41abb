#include "expr/letter_case.h"

#include "base/text.h"
#include "expr/context.h"

#include <QString>

#include <algorithm>

namespace dltl::core {
namespace {

QString single(char32_t c) {
    return QStringView(QChar::fromUcs4(c)).toString();
}

/// Unicode gives a case to some signs that are no letters, such as the ordinal ª. Qt does not say
/// which, so text with a candidate is left to Python.
std::u32string charactersOfKnownCase(std::string_view text) {
    std::u32string characters = toCodePoints(text);
    for (const char32_t c : characters) {
        const QChar::Category category = QChar::category(c);
        if (c == U'ª' || c == U'º' || c == 0x345 || category == QChar::Letter_Modifier ||
            category == QChar::Number_Letter || (category == QChar::Symbol_Other && c >= 0x24B6))
            throwNeedsPython(concat("the letter case of ", cited(text)));
    }
    return characters;
}

bool isCased(char32_t c) {
    return QChar::isLower(c) || QChar::isUpper(c) || QChar::isTitleCase(c);
}

/// Whether the sigma at `at` ends a word. Accents and the punctuation within words are skipped.
bool isFinalSigma(const std::u32string& text, std::size_t at) {
    const auto counts = [](char32_t c) {
        return !QChar::isMark(c) && std::u32string_view(U"'.:^`·‘’").find(c) == std::string::npos;
    };
    const auto before =
        std::find_if(text.rend() - static_cast<std::ptrdiff_t>(at), text.rend(), counts);
    const auto after =
        std::find_if(text.begin() + static_cast<std::ptrdiff_t>(at) + 1, text.end(), counts);
    return before != text.rend() && isCased(*before) && (after == text.end() || !isCased(*after));
}

/// Lower case, but title case at each index where `startsWord`.
template <typename StartsWord>
std::string recased(const std::u32string& text, StartsWord startsWord) {
    QString out;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char32_t c = text[i];
        if (!startsWord(i))
            out += c == U'Σ' && isFinalSigma(text, i) ? single(U'ς') : single(c).toLower();
        else if (single(c).toUpper().size() == single(c).size())
            out += single(QChar::toTitleCase(c));
        else
            throwNeedsPython(concat("the title case of ", cited(toUtf8({&c, 1}))));
    }
    return out.toStdString();
}

std::string shiftedAscii(std::string_view text, char from, char to) {
    std::string out(text);
    for (char& c : out)
        if (c >= from && c < from + 26)
            c = static_cast<char>(c - from + to);
    return out;
}

template <typename Test>
bool isAll(std::string_view text, Test test) {
    const std::u32string characters = toCodePoints(text);
    return !text.empty() && std::ranges::all_of(characters, test);
}

template <typename Test>
bool casedAreAll(std::string_view text, Test test) {
    std::u32string characters = charactersOfKnownCase(text);
    std::erase_if(characters, [](char32_t c) { return !isCased(c); });
    return !characters.empty() && std::ranges::all_of(characters, test);
}

} // namespace

std::string lowered(std::string_view text) {
    if (isAscii(text))
        return shiftedAscii(text, 'A', 'a');
    const bool hasSigma = text.find("Σ") != std::string_view::npos;
    return recased(hasSigma ? charactersOfKnownCase(text) : toCodePoints(text),
                   [](std::size_t) { return false; });
}

std::string uppered(std::string_view text) {
    if (isAscii(text))
        return shiftedAscii(text, 'a', 'A');
    QString out;
    for (const char32_t c : toCodePoints(text))
        out += single(c).toUpper();
    return out.toStdString();
}

std::string caseFolded(std::string_view text) {
    // Qt folds one character to one. Going through both cases also turns ß into ss, as Python does.
    QString out;
    for (const char32_t c : toCodePoints(text))
        out += c == U'ı' ? single(c) : single(c).toLower().toUpper().toCaseFolded();
    return out.toStdString();
}

std::string capitalized(std::string_view text) {
    return recased(charactersOfKnownCase(text), [](std::size_t i) { return i == 0; });
}

std::string titled(std::string_view text) {
    const std::u32string characters = charactersOfKnownCase(text);
    return recased(characters,
                   [&](std::size_t i) { return i == 0 || !isCased(characters[i - 1]); });
}

bool isAllLower(std::string_view text) {
    return casedAreAll(text, [](char32_t c) { return QChar::isLower(c); });
}

bool isAllUpper(std::string_view text) {
    return casedAreAll(text, [](char32_t c) { return QChar::isUpper(c); });
}

bool isAllLetters(std::string_view text) {
    return isAll(text, [](char32_t c) { return QChar::isLetter(c); });
}

bool isAllDecimals(std::string_view text) {
    return isAll(text, [](char32_t c) { return QChar::isDigit(c); });
}

bool isAllDigits(std::string_view text) {
    return isAll(text, [](char32_t c) { return QChar::digitValue(c) >= 0; });
}

bool isAllNumeric(std::string_view text) {
    return isAll(text, [&](char32_t c) {
        if (QChar::script(c) == QChar::Script_Han) // Some of these letters are numerals too.
            throwNeedsPython(concat("isnumeric() of ", cited(text)));
        return QChar::isNumber(c);
    });
}

bool isAllAlphanumeric(std::string_view text) {
    return isAll(text, [](char32_t c) { return QChar::isLetterOrNumber(c); });
}

bool isAllSpace(std::string_view text) {
    return isAll(text, isSpace);
}

} // namespace dltl::core
