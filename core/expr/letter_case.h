// Letter case and character classes of strings, as Python's `str` has them.
#pragma once

#include <string>
#include <string_view>

namespace dltl::core {

std::string lowered(std::string_view text);
std::string uppered(std::string_view text);
std::string caseFolded(std::string_view text);
std::string capitalized(std::string_view text);
std::string titled(std::string_view text);

bool isAllLower(std::string_view text);
bool isAllUpper(std::string_view text);
bool isAllLetters(std::string_view text);
bool isAllDecimals(std::string_view text);
bool isAllDigits(std::string_view text);
bool isAllNumeric(std::string_view text);
bool isAllAlphanumeric(std::string_view text);
bool isAllSpace(std::string_view text);

} // namespace dltl::core
