// The syntax of the Python expressions that run natively.
#pragma once

#include "base/diagnostic.h"
#include "expr/operator.h"

#include <vector>

namespace dltl::core {

struct Syntax {
    enum class Kind {
        Name,     ///< `text`; True, False and None too.
        Number,   ///< `text`, as written.
        String,   ///< `text` is the value.
        Position, ///< `#`
        Omitted,  ///< A bound left out of a slice.
        Unary,
        Binary,
        Comparison, ///< One more operand than operators.
        Not,
        And,
        Or,
        Conditional, ///< The condition, the value if true, the value if false.
        Index,
        Slice,     ///< The object, then start, stop and step.
        Attribute, ///< `text` of the one operand.
        Call,      ///< The callee, then the arguments.
        Keyword,   ///< An argument `text=operand`.
        Tuple,
        List,
        Set,
        Dict,    ///< Keys and values in turn.
        Foreign, ///< What only Python can read, such as a comprehension; `text` says what.
    };

    Kind kind = Kind::Omitted;
    Span span;
    std::vector<Syntax> operands;
    std::string text;
    std::vector<Operator> operators;
    std::size_t height = 0;
};

/// Thrown for what is valid Python, as far as can be told, but has no native implementation.
struct NeedsPython {
    std::string feature;
    Span span;
};

/// Throws NeedsPython, or a Failure for a syntax error. Spans point into `source`.
Syntax parsePython(std::string_view source);

} // namespace dltl::core
