// Words for a token that the parser did not expect, with the likely cause and its cure.
#pragma once

#include "formula/lexer.h"

namespace dltl::core {

Failure expectedOperand(std::string_view formula, const Token& found);
Failure expectedOperator(std::string_view formula, const Token& found);

} // namespace dltl::core
