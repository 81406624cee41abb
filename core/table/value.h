// What a cell of the log holds and what a data expression computes: one of Python's basic values.
#pragma once

#include "base/arena.h"
#include "calendar/moment.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dltl::core {

/// An event's place in the whole log, whose events are stored trace after trace.
using EventIndex = std::uint32_t;

/// A 16-byte view: text and items belong to the log, to an expression, or to an arena.
class Value {
public:
    enum class Kind : std::uint8_t {
        None,
        Bool,
        Int,
        Float,
        Str,
        Tuple,
        List,
        Set,     ///< Distinct items, in the order of `sortsBefore`.
        Dict,    ///< Keys and values in turn, in the order of insertion.
        Event,   ///< A whole event, as the argument of a supplied proposition.
        Foreign, ///< An object of Python, as the result of a supplied proposition.
        Error,   ///< A raised exception, with its message as the text.
    };

    constexpr Value() = default;

    static Value ofBool(bool value) { return {Kind::Bool, value ? 1 : 0}; }
    static Value ofInt(std::int64_t value) { return {Kind::Int, value}; }
    static Value ofSize(std::size_t value) { return ofInt(static_cast<std::int64_t>(value)); }
    static Value ofEvent(EventIndex event) { return {Kind::Event, event}; }
    /// With its truth, unless asking for that raised.
    static Value ofForeign(std::optional<bool> truth) {
        return {Kind::Foreign, truth ? int{*truth} : -1};
    }
    static Value ofFloat(double value) {
        Value result(Kind::Float, 0);
        result.real_ = value;
        return result;
    }
    /// A Float that carries its offset from a reader to a column. Expressions see only the instant.
    static Value ofDate(Moment moment) {
        Value result = ofFloat(moment.instant);
        result.size_ = static_cast<std::uint32_t>(moment.offset - noOffset + 1);
        return result;
    }
    static Value ofStr(std::string_view text) { return {Kind::Str, text.data(), text.size()}; }
    static Value ofError(std::string_view text) { return {Kind::Error, text.data(), text.size()}; }
    /// What a proposition gives that raised after it read a value which its event's activity does
    /// not have.
    static Value ofFaultOfAbsence() { return {Kind::Foreign, -2}; }
    /// What reading a value that the log lacks gives: an Error without a text.
    static Value ofMissing() { return ofError({}); }
    static Value ofItems(Kind kind, std::span<const Value> items) {
        return {kind, items.data(), items.size()};
    }
    /// The tuple of an event, which differs from others in that column names index it too.
    static Value ofEventTuple(std::span<const Value> items) {
        Value result = ofItems(Kind::Tuple, items);
        result.isEventTuple_ = true;
        return result;
    }

    Kind kind() const { return kind_; }
    bool is(Kind kind) const { return kind_ == kind; }
    bool isError() const { return kind_ == Kind::Error; }
    bool isFaultOfAbsence() const { return is(Kind::Foreign) && integer() == -2; }
    bool isMissing() const { return isError() && size_ == 0; }
    bool isIntegral() const { return kind_ == Kind::Int || kind_ == Kind::Bool; }
    bool isNumber() const { return isIntegral() || kind_ == Kind::Float; }
    /// A number that `real` gives without rounding.
    bool isExactAsFloat() const {
        constexpr std::int64_t largest = std::int64_t{1} << 53;
        return kind_ == Kind::Float ||
               (isIntegral() && integer_ >= -largest && integer_ <= largest);
    }
    bool isSequence() const { return kind_ >= Kind::Str && kind_ <= Kind::List; }
    bool hasItems() const { return kind_ >= Kind::Tuple && kind_ <= Kind::Dict; }
    bool isEventTuple() const { return isEventTuple_; }

    /// Nothing unless `ofDate` made it.
    std::optional<Moment> moment() const {
        if (kind_ != Kind::Float || size_ == 0)
            return std::nullopt;
        return Moment{real_, static_cast<Offset>(size_) + noOffset - 1};
    }
    std::int64_t integer() const { return integer_; }
    double real() const { return kind_ == Kind::Float ? real_ : static_cast<double>(integer_); }
    std::string_view text() const { return {static_cast<const char*>(data_), size_}; }
    std::span<const Value> items() const { return {static_cast<const Value*>(data_), size_}; }

    bool isTruthy() const {
        if (kind_ == Kind::Float)
            return real_ != 0;
        return isIntegral() ? integer_ != 0 : size_ != 0;
    }

private:
    Value(Kind kind, std::int64_t integer) : kind_(kind), integer_(integer) {}
    Value(Kind kind, const void* data, std::size_t size)
        : kind_(kind), size_(static_cast<std::uint32_t>(size)), data_(data) {}

    Kind kind_ = Kind::None;
    bool isEventTuple_ = false;
    std::uint32_t size_ = 0;
    union {
        std::int64_t integer_ = 0;
        double real_;
        const void* data_;
    };
};

/// The name of the value's type in Python.
std::string_view typeName(Value value);

/// Python's `repr(value)`.
std::string repr(Value value);

/// Python's `str(value)`, but empty for None.
std::string textOf(Value value);

/// The items as `spell` writes them, without brackets. `afterKey` follows a dictionary's keys.
std::string itemsText(Value container, std::string (*spell)(Value),
                      std::string_view separator = ", ", std::string_view afterKey = ": ");

/// The set of these strings, which are reordered on the way.
Value stringSet(std::span<Value> strings, Arena& arena);

/// The size of all that the value points to.
std::size_t deepBytes(Value value);

/// A copy that lives as long as the arena.
Value deepCopy(Value value, Arena& arena);

} // namespace dltl::core
