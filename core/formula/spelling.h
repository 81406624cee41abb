// How operators and atoms are written. The parser, the printer and the macros all go by this.
#pragma once

#include "formula/formula.h"

#include <optional>

namespace dltl::core {

struct OperatorSpelling {
    std::string_view text;
    Op op;
    int precedence;  ///< Higher binds tighter.
    bool isReserved; ///< Otherwise the word is an atom wherever an operator cannot stand.
};

inline constexpr int prefixPrecedence = 5;

/// The binary operator or plain prefix operator that is written `text`, if any.
const OperatorSpelling* findOperator(std::string_view text);
/// Null for operands and for a freeze. `Fk` and `Ok` are given as their letter.
const OperatorSpelling* spellingOf(Op op);

/// The operator, for a word such as `X2` or `F20`.
std::optional<Op> countedOperator(std::string_view word);

/// Whether the word would be a command at the start of a statement: `_` and capitals, or `agur`.
bool isCommandWord(std::string_view word);

/// Whether the name, unquoted, is one atom wherever it stands.
bool isPlainAtom(std::string_view name);
/// The name as it is written between single quotes.
std::string escapedAtom(std::string_view name);
/// The name that stands between the quotes. A backslash that starts no escape stays.
std::string unescapedAtom(std::string_view text);
/// The name as it is written in a formula: quoted only if need be.
std::string atomText(std::string_view name);

} // namespace dltl::core
