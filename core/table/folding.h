// Forms of a text in which the ways that people type it fall together.
#pragma once

#include <string>
#include <string_view>

namespace dltl::core {

/// In small letters, without accents.
std::string plainLetters(std::string_view text);

/// Without white space around it, and with one space for each run within.
std::string evenlySpaced(std::string_view text);

/// The same for texts that differ only in letter case and spacing. Accents count.
std::string spellingKey(std::string_view text);

} // namespace dltl::core
