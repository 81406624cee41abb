#include "base/csv_cell.h"

#include "base/number_text.h"
#include "base/text.h"

namespace dltl::core {
namespace {

bool needsGuard(std::string_view text) {
    const std::string_view content =
        trimmed(text.substr(std::min(text.find_first_not_of('\''), text.size())));
    return content.find_first_of("=+-@") == 0 &&
           !(isAsciiDigit(content.back()) && parseFloat(content));
}

} // namespace

std::string csvCell(std::string_view text, char separator) {
    if (text.find_first_of(std::string{separator, '"', '\r', '\n'}) == std::string_view::npos &&
        trimmed(text) == text)
        return std::string(text);
    return concat('"', withEscapes(text, "\"", "\""), '"');
}

std::string spreadsheetCell(std::string_view text, char separator) {
    return needsGuard(text) ? csvCell(concat('\'', text), separator) : csvCell(text, separator);
}

void appendSpreadsheetCell(std::string& line, std::string_view text) {
    // With no branches, the compiler looks at many characters at once.
    unsigned char hasComma = 0;
    unsigned char hasOther = 0;
    for (const char c : text) {
        hasComma |= static_cast<unsigned char>(c == ',');
        hasOther |= static_cast<unsigned char>((c == '"') | (c == '\r') | (c == '\n'));
    }
    const auto isPlain = [](char c) { return c >= '.' && c <= 'z' && c != '=' && c != '@'; };
    if (text.empty() || hasOther != 0 || !isPlain(text.front()) || !isPlain(text.back()))
        line += spreadsheetCell(text);
    else if (hasComma != 0)
        appendAll(line, '"', text, '"');
    else
        line += text;
}

std::string_view withoutSpreadsheetGuard(std::string_view cell) {
    return cell.substr(cell.starts_with('\'') && needsGuard(cell) ? 1 : 0);
}

} // namespace dltl::core
