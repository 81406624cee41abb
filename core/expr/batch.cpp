#include "expr/batch.h"

#include "expr/aggregate.h"
#include "expr/calendar_question.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace dltl::core {
namespace {

using Numbers = std::array<double, batchSize>;

constexpr double leftOpen = std::numeric_limits<double>::quiet_NaN();

/// Beyond this, integers are exact in Python and not here.
double exactOrOpen(double number) {
    return std::abs(number) < 0x1p53 ? number : leftOpen;
}

const EventIndex* eventsOf(const Expression& read, const Batch& batch) {
    return read.variable == presentVariable ? batch.present : batch.anchors;
}

bool isPlainNumber(const Expression& value) {
    using enum Expression::Kind;
    constexpr std::size_t largest = 64; // Each level keeps a batch on the stack.
    const bool fits = value.kind == Constant    ? value.constant.isExactAsFloat()
                      : value.kind == Binary    ? isBasicArithmetic(value.op)
                      : value.kind == Unary     ? value.op != Operator::Invert
                      : value.kind == Function  ? value.function->name == "abs"
                      : value.kind == TupleItem ? value.tupleIndex == EventLog::positionIndex
                      : value.kind == Attribute
                          ? !value.column->isCoded() || value.readAs != nullptr ||
                                value.column->type == ColumnType::Mixed
                          : value.kind == Calendar || value.kind == Aggregate;
    return fits && value.size <= largest &&
           std::ranges::all_of(value.operands, [](const ExpressionPtr& operand) {
               return isPlainNumber(*operand);
           });
}

/// Two cells of a column of text are equal if their codes are.
bool comparesCodes(const Expression& test) {
    const Expression& a = test.operand(0);
    const Expression& b = test.operand(1);
    return isEquality(test.op) && a.column != nullptr && a.column == b.column &&
           a.readAs == nullptr && b.readAs == nullptr &&
           (a.column->type == ColumnType::Text || a.column->type == ColumnType::Atom);
}

void readNumbers(const Expression& read, const EventIndex* events, std::size_t count, double* out) {
    const Column& column = *read.column;
    if (column.isCoded()) {
        const Value* values = read.readAs != nullptr ? read.readAs : column.values.data();
        for (std::size_t i = 0; i < count; ++i) {
            const Value value = values[column.codes[events[i]]];
            out[i] = value.isExactAsFloat() ? value.real() : leftOpen;
        }
        return;
    }
    const double* numbers = column.numbers.data();
    for (std::size_t i = 0; i < count; ++i)
        out[i] = numbers[events[i]];
    for (std::size_t i = 0; i < count && column.hasMissing(); ++i)
        out[i] = column.missing[events[i]] ? leftOpen : out[i];
}

void readResults(const Expression& call, const Batch& batch, const Context& context, double* out) {
    if (context.aggregates == nullptr || !context.aggregates->contains(call.aggregate.get()))
        return void(std::fill_n(out, batch.size, leftOpen));
    const AggregateResults& results = context.aggregates->at(call.aggregate.get());
    const EventIndex* events = eventsOf(call, batch);
    for (std::size_t i = 0; i < batch.size; ++i)
        out[i] = results.events()[events[i]] ? results.at(events[i]) : leftOpen;
    if (!call.aggregate->picks())
        return;
    std::array<EventIndex, batchSize> picked;
    Numbers read;
    for (std::size_t i = 0; i < batch.size; ++i)
        picked[i] = out[i] >= 0 ? static_cast<EventIndex>(out[i]) : 0;
    numbersOf(call.operand(), {batch.size, picked.data(), picked.data()}, context, read.data());
    for (std::size_t i = 0; i < batch.size; ++i)
        out[i] = out[i] >= 0 ? read[i] : leftOpen;
}

void combine(const Expression& binary, const Batch& batch, const Context& context, double* out) {
    Numbers right;
    numbersOf(binary.operand(0), batch, context, out);
    numbersOf(binary.operand(1), batch, context, right.data());
    const auto apply = [&](auto operation) {
        for (std::size_t i = 0; i < batch.size; ++i)
            out[i] = exactOrOpen(operation(out[i], right[i]));
    };
    switch (binary.op) {
    case Operator::Add:
        apply(std::plus());
        break;
    case Operator::Subtract:
        apply(std::minus());
        break;
    case Operator::Multiply:
        apply(std::multiplies());
        break;
    default:
        apply(std::divides());
    }
    if (binary.rounding)
        std::transform(out, out + batch.size, out, binary.rounding);
}

void compareCodes(const Expression& test, const Batch& batch, BatchTruth* out) {
    const Column& column = *test.operand(0).column;
    const EventIndex* left = eventsOf(test.operand(0), batch);
    const EventIndex* right = eventsOf(test.operand(1), batch);
    const bool ifSame = test.op == Operator::Equal;
    const std::uint32_t* codes = column.codes.data();
    for (std::size_t i = 0; i < batch.size; ++i)
        out[i] = static_cast<BatchTruth>((codes[left[i]] == codes[right[i]]) == ifSame);
    for (std::size_t i = 0; i < batch.size && column.hasMissing(); ++i)
        out[i] = column.missing[left[i]] || column.missing[right[i]] ? BatchTruth::Open : out[i];
}

} // namespace

void numbersOf(const Expression& value, const Batch& batch, const Context& context, double* out) {
    switch (value.kind) {
    case Expression::Kind::Constant:
        return void(std::fill_n(
            out, batch.size, value.constant.isExactAsFloat() ? value.constant.real() : leftOpen));
    case Expression::Kind::Attribute:
        return readNumbers(value, eventsOf(value, batch), batch.size, out);
    case Expression::Kind::TupleItem:
        for (std::size_t i = 0; i < batch.size; ++i)
            out[i] = static_cast<double>(context.log.positionOf(eventsOf(value, batch)[i]));
        return;
    case Expression::Kind::Aggregate:
        return readResults(value, batch, context, out);
    case Expression::Kind::Binary:
        return combine(value, batch, context, out);
    default:
        break;
    }
    numbersOf(value.operand(), batch, context, out);
    if (value.kind == Expression::Kind::Calendar)
        value.question->answerAll({out, batch.size});
    else if (value.kind == Expression::Kind::Function)
        std::transform(out, out + batch.size, out, [](double number) { return std::abs(number); });
    else if (value.op == Operator::Negate)
        std::transform(out, out + batch.size, out, std::negate());
}

bool suitsBatches(const Expression& test) {
    if (test.kind == Expression::Kind::Aggregate)
        return !test.aggregate->picks();
    return test.kind == Expression::Kind::Compare && isRelational(test.op) &&
           (comparesCodes(test) ||
            (isPlainNumber(test.operand(0)) && isPlainNumber(test.operand(1))));
}

void truthsOf(const Expression& test, const Batch& batch, const Context& context, BatchTruth* out) {
    if (!suitsBatches(test))
        return void(std::fill_n(out, batch.size, BatchTruth::Open));
    const bool isComparison = test.kind == Expression::Kind::Compare;
    if (isComparison && comparesCodes(test))
        return compareCodes(test, batch, out);
    Numbers left;
    Numbers right;
    numbersOf(isComparison ? test.operand(0) : test, batch, context, left.data());
    if (isComparison)
        numbersOf(test.operand(1), batch, context, right.data());
    else
        right.fill(0);
    const auto compareBy = [&](auto holds) {
        for (std::size_t i = 0; i < batch.size; ++i)
            out[i] = std::isunordered(left[i], right[i])
                         ? BatchTruth::Open
                         : static_cast<BatchTruth>(holds(left[i], right[i]));
    };
    switch (isComparison ? test.op : Operator::NotEqual) {
    case Operator::Equal:
        return compareBy(std::equal_to());
    case Operator::NotEqual:
        return compareBy(std::not_equal_to());
    case Operator::Less:
        return compareBy(std::less());
    case Operator::LessEqual:
        return compareBy(std::less_equal());
    case Operator::Greater:
        return compareBy(std::greater());
    default:
        return compareBy(std::greater_equal());
    }
}

} // namespace dltl::core
