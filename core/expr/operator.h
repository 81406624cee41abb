// The operators of Python that take one or two values.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace dltl::core {

enum class Operator : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    In,
    NotIn,
    Is,
    IsNot,
    Negate,
    Plus,
    Invert,
};

constexpr Operator withSidesSwapped(Operator op) {
    using enum Operator;
    return op == Less           ? Greater
           : op == Greater      ? Less
           : op == LessEqual    ? GreaterEqual
           : op == GreaterEqual ? LessEqual
                                : op;
}

constexpr bool isEquality(Operator op) {
    return op == Operator::Equal || op == Operator::NotEqual;
}

/// `==`, `!=`, `<`, `<=`, `>` or `>=`.
constexpr bool isRelational(Operator op) {
    return op >= Operator::Equal && op <= Operator::GreaterEqual;
}

/// `+`, `-`, `*` or `/`.
constexpr bool isBasicArithmetic(Operator op) {
    return op <= Operator::Divide;
}

constexpr std::string_view symbolOf(Operator op) {
    constexpr auto symbols = std::to_array<std::string_view>(
        {"+",  "-", "*",  "/", "//", "%",  "**",     "<<", ">>",     "&", "|", "^", "==",
         "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not", "-", "+", "~"});
    return symbols[static_cast<std::size_t>(op)];
}

/// What stands between "is" and the value, with its space: "at most ".
constexpr std::string_view relationWords(Operator op) {
    constexpr auto words =
        std::to_array<std::string_view>({"", "not ", "below ", "at most ", "above ", "at least ",
                                         "one of ", "none of ", "", "not "});
    return words[static_cast<std::size_t>(op) - static_cast<std::size_t>(Operator::Equal)];
}

} // namespace dltl::core
