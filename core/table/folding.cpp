#include "table/folding.h"

#include "base/qt_text.h"
#include "base/text.h"

namespace dltl::core {
namespace {

std::string asciiInSmallLetters(std::string text) {
    for (char& c : text)
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
    return text;
}

} // namespace

std::string plainLetters(std::string_view text) {
    if (isAscii(text))
        return asciiInSmallLetters(std::string(text));
    return qt(text)
        .normalized(QString::NormalizationForm_D)
        .removeIf([](QChar c) { return c.isMark(); })
        .toLower()
        .toStdString();
}

std::string evenlySpaced(std::string_view text) {
    return isAscii(text) ? QByteArray(text.data(), std::ssize(text)).simplified().toStdString()
                         : qt(text).simplified().toStdString();
}

std::string spellingKey(std::string_view text) {
    if (isAscii(text))
        return asciiInSmallLetters(evenlySpaced(text));
    // Only in capitals is a sharp s the same as SS.
    return qt(text)
        .simplified()
        .normalized(QString::NormalizationForm_C)
        .toUpper()
        .toCaseFolded()
        .toStdString();
}

} // namespace dltl::core
