// The comparisons in data expressions that explanations understand.
#pragma once

#include "expr/expression.h"

namespace dltl::core {

/// One of the comparisons that have words of their own.
struct ComparisonWords {
    enum class Shape { Other, Guard, WithConstant, TwoValues, Gap };

    Shape shape = Shape::Other;
    Operator op = Operator::Equal;
    const Expression* left = nullptr;  ///< An attribute.
    const Expression* right = nullptr; ///< Another, if there is one.
    Value constant;
};

ComparisonWords comparisonIn(const Expression& test);

} // namespace dltl::core
