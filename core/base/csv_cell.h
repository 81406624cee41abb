// Text as one cell of a comma-separated file.
#pragma once

#include <string>
#include <string_view>

namespace dltl::core {

/// The text, quoted if it holds the separator, a quote or a line break, or has spaces around it.
std::string csvCell(std::string_view text, char separator = ',');

/// The same for a file that people open in a spreadsheet: text that would run there as a formula
/// gets a leading apostrophe. So does text that looks as if it had got one, which makes this
/// reversible.
std::string spreadsheetCell(std::string_view text, char separator = ',');

/// The same, onto the end of a comma-separated line.
void appendSpreadsheetCell(std::string& line, std::string_view text);

/// The text that `spreadsheetCell` was given, from the unquoted cell.
std::string_view withoutSpreadsheetGuard(std::string_view cell);

} // namespace dltl::core
