// Tells a sentence from a formula, and finds the name before a rule.
#pragma once

#include <string_view>

namespace dltl::core {

struct NamedText {
    std::string_view name; ///< Empty if it has none.
    std::string_view rule;
};

/// The name ends at the first colon that a space follows, outside quotes and brackets.
NamedText splitName(std::string_view line);

/// Whether the text, after any name, is meant as a sentence, though it may be faulty. No formula
/// is.
bool looksLikeSentence(std::string_view text);

/// Up to a `#` outside quotes and brackets. That of `Rule #1` starts no comment.
std::string_view withoutComment(std::string_view line);

} // namespace dltl::core
