#include "base/csv_cell.h"

#include "base/number_text.h"
#include "base/text.h"

#include <array>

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
    constexpr unsigned comma = 1;
    constexpr unsigned quote = 2;
    static constexpr std::array<unsigned char, 256> marks = [] {
        std::array<unsigned char, 256> table{};
        table[','] = table['\r'] = table['\n'] = comma;
        table['"'] = quote;
        return table;
    }();
    const auto isPlain = [](char c) { return c >= '.' && c <= 'z' && c != '=' && c != '@'; };
    if (text.empty() || !isPlain(text.front()) || !isPlain(text.back())) {
        line += spreadsheetCell(text);
        return;
    }
    unsigned found = 0;
    for (const char c : text)
        found |= marks[static_cast<unsigned char>(c)];
    if (found == 0) {
        line += text;
        return;
    }
    line += '"';
    for (std::size_t at = 0;
         (found & quote) != 0 && (at = text.find('"')) != std::string_view::npos;
         text.remove_prefix(at + 1))
        appendAll(line, text.substr(0, at + 1), '"');
    appendAll(line, text, '"');
}

std::string_view withoutSpreadsheetGuard(std::string_view cell) {
    return cell.substr(cell.starts_with('\'') && needsGuard(cell) ? 1 : 0);
}

} // namespace dltl::core
