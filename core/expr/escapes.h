// The backslash escapes of Python strings. A data expression passes through them twice: once as a
// whole, and once more for each string literal in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dltl::core {

struct Unescaped {
    std::string text;
    std::vector<std::size_t> offsets; ///< In the input, of each byte of `text` and of its end.
};

/// Reads the body of a Python string; an unknown escape such as `\d` stays. Throws a Failure, with
/// a span into `body`, on a malformed escape.
Unescaped unescape(std::string_view body);

/// The text as it is written between single quotes in a data expression.
std::string escapedForDataString(std::string_view text);

} // namespace dltl::core
