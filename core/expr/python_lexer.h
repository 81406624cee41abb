// Cuts the unescaped text of a data expression into Python's tokens.
#pragma once

#include "base/diagnostic.h"

#include <string_view>
#include <vector>

namespace dltl::core {

struct PythonToken {
    enum class Kind {
        Name, ///< Keywords too.
        Number,
        String,
        Symbol,
        Position, ///< The `#` of `x[#]`.
        Foreign,  ///< A literal that only Python can read: an f-string or bytes.
        End,
    };

    Kind kind = Kind::End;
    std::string_view text;
    Span span;
};

/// The last token is End. Throws a Failure whose span points into `source`.
std::vector<PythonToken> tokenizePython(std::string_view source);

/// The value of a String token.
std::string stringValue(const PythonToken& token);

bool isPythonKeyword(std::string_view word);

} // namespace dltl::core
