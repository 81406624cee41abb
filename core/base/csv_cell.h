// Text as one cell of a comma-separated file.
#pragma once

#include <string>
#include <string_view>

namespace dltl::core {

/// The text, quoted if it holds a comma, a quote or a line break.
std::string csvCell(std::string_view text);

/// The same for a file that people open in a spreadsheet: text that would run there as a formula
/// gets a leading apostrophe.
std::string spreadsheetCell(std::string_view text);

} // namespace dltl::core
