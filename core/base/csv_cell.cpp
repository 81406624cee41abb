#include "base/csv_cell.h"

#include "base/number_text.h"
#include "base/text.h"

namespace dltl::core {

std::string csvCell(std::string_view text) {
    if (text.find_first_of(",\"\r\n") == std::string_view::npos)
        return std::string(text);
    std::string cell = "\"";
    for (const char c : text)
        cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

std::string spreadsheetCell(std::string_view text) {
    const std::string_view content = trimmed(text);
    const bool runs = content.find_first_of("=+-@") == 0 &&
                      !(isAsciiDigit(content.back()) && parseFloat(content));
    return runs ? csvCell(concat('\'', text)) : csvCell(text);
}

} // namespace dltl::core
