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

std::string_view withoutSpreadsheetGuard(std::string_view cell) {
    return cell.substr(cell.starts_with('\'') && needsGuard(cell) ? 1 : 0);
}

} // namespace dltl::core
