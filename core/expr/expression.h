// A data expression with its names resolved against a log: immutable, and ready to evaluate.
#pragma once

#include "base/decimals.h"
#include "base/regex.h"
#include "expr/functions.h"
#include "expr/operator.h"
#include "expr/supplier.h"
#include "formula/formula.h"

#include <functional>

namespace dltl::core {

struct Aggregate;
struct CalendarQuestion;
struct Expression;
using ExpressionPtr = std::shared_ptr<const Expression>;

inline constexpr VariableSet presentBit = VariableSet{1} << presentVariable;

struct Expression {
    enum class Kind : std::uint8_t {
        Constant,
        Attribute,  ///< `column` at the variable's event.
        TupleItem,  ///< The position or the atoms of the variable's event.
        HasAtom,    ///< Whether the variable's event has one of `atoms`.
        Aggregate,  ///< `aggregate` at the variable's event. One that picks an event reads its
                    ///< operand there.
        EventTuple, ///< The variable alone.
        Unary,
        Binary,
        Compare, ///< Two operands: a chain becomes an And.
        Not,
        And,
        Or,
        Conditional, ///< The condition, the value if true, the value if false.
        // The kinds from here on evaluate all their operands first, and fail if one does.
        Index,
        Slice,
        Container,
        Function,
        StringMethod,
        Search,   ///< Whether the regular expression `operands[1]` matches in `operands[0]`.
        Last,     ///< The last operand: a body, after the arguments that were pasted into it.
        Supplied, ///< A call of `proposition`.
        Calendar, ///< The answer to `question` for a time.
    };

    Kind kind = Kind::Constant;
    Operator op = Operator::Add;
    std::uint8_t variable = 0;
    std::vector<ExpressionPtr> operands;
    Value constant;
    const Column* column = nullptr;
    std::size_t tupleIndex = 0;
    std::vector<AtomId> atoms;
    const Value* readAs = nullptr; ///< Of an attribute: what each code stands for, if not its text.
    Rounding rounding;             ///< Of a computed number.
    const BitVector* unknownAt = nullptr; ///< Of an attribute: where reading it is unknown.
    bool expectsMissing = false;          ///< This read of an attribute is tested against None.
    bool isRequired = false;              ///< This read is unknown wherever the value is missing.
    bool onlyTruthMatters = false;        ///< If set, a supplied call may return any object.
    Value::Kind container = Value::Kind::Tuple;
    const NativeFunction* function = nullptr;
    Regex::Mode regexMode = Regex::Mode::Search;
    std::shared_ptr<const Regex> regex; ///< Compiled once, if the pattern is a constant.
    PropositionPtr proposition;
    /// While it is compiled, one that picks an event is an Attribute, and so is typed as one.
    std::shared_ptr<const Aggregate> aggregate;
    std::shared_ptr<const CalendarQuestion> question;
    std::shared_ptr<const Arena> storage; ///< What `constant` points into.

    // Derived by makeExpression.
    VariableSet variables = 0;
    bool isCostly = false;
    /// It is a sum of floats and constants, or compares two. Most time limits do, and need no
    /// Values.
    bool isOfFloats = false;
    bool hasAggregate = false;
    bool needsHost = false; ///< It calls a proposition that is not native.
    std::size_t size = 1;

    const Expression& operand(std::size_t index = 0) const { return *operands[index]; }
    bool readsVariable() const { return kind >= Kind::Attribute && kind <= Kind::EventTuple; }
};

ExpressionPtr makeExpression(Expression node);
ExpressionPtr makeConstant(Value value);
/// Reads one item of the tuple of the variable's event.
Expression itemOfEvent(std::uint8_t variable, std::size_t item, const EventLog& log);

/// The expression with each of `variables` replaced by another.
ExpressionPtr renamed(const ExpressionPtr& expression, VariableSet variables, std::uint8_t other);

inline ExpressionPtr atPresent(const ExpressionPtr& expression, VariableSet variables) {
    return renamed(expression, variables, presentVariable);
}

/// The expression with what it reads of `variables` replaced by the values at one event.
ExpressionPtr atEvent(const ExpressionPtr& expression, VariableSet variables, EventIndex event,
                      Context& context);

/// The expression, with `expectsMissing` and `unknownAt` set on its reads of attributes. Those that
/// an aggregate picks become nodes of that kind.
ExpressionPtr withMissingMarked(const ExpressionPtr& expression, const EventLog& log);

/// The expression as a condition, with `onlyTruthMatters` set where it holds.
ExpressionPtr asCondition(const ExpressionPtr& expression);

/// Appends bytes that only expressions of the same structure share.
void appendFingerprint(const Expression& expression, std::string& key);

/// Calls `visit` on each node, also within aggregates.
void forEachPart(const Expression& expression, const std::function<void(const Expression&)>& visit);

/// The column, if the expression reads that one column and nothing else of its events.
const Column* onlyColumnRead(const Expression& expression);

} // namespace dltl::core
