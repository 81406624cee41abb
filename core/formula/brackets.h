// Pairs of brackets in a formula, which may be half typed.
#pragma once

#include <optional>
#include <string_view>

namespace dltl::core {

struct BracketPair {
    std::size_t bracket;
    std::optional<std::size_t> partner;
};

/// For the bracket just before the cursor or else just after it. One in a quoted name or a string
/// is no bracket, and one in a data expression pairs only within that expression.
std::optional<BracketPair> bracketAt(std::string_view formula, std::size_t cursor);

} // namespace dltl::core
