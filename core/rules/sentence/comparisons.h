// Writes one comparison of a sentence as a data expression, with each value in its attribute's
// type.
#pragma once

#include "log/event_log.h"
#include "rules/sentence/sentence.h"

#include <set>
#include <span>

namespace dltl::core {

/// A value of a sentence, as a data expression has it.
struct Operand {
    enum class Type : std::uint8_t { Other, Time, Interval };

    std::string text;
    const Column* column = nullptr; ///< If it is a cell of that.
    Type type = Type::Other;
    std::string variable; ///< If it reads one attribute of one event, and no more.
};

/// Each function throws a Failure if the sides cannot be compared.
class ComparisonWriter {
public:
    explicit ComparisonWriter(const EventLog& log) : log_(log) {}

    /// `op` is relational, In or NotIn. With `alwaysGuards`, it raises nothing at an event whose
    /// activity lacks the attribute.
    std::string withLiterals(const Operand& read, Operator op, std::span<const Clause> literals,
                             bool alwaysGuards);
    std::string between(const Operand& left, Operator op, const Operand& right,
                        bool alwaysGuards) const;
    std::string containing(const Operand& read, const std::string& text, bool alwaysGuards);
    /// "30 * DAY"
    std::string secondsText(double seconds) const;
    bool holdsTimes(const Column& column) const {
        return column.holdsDates() || (log_.isClassic() && &column == log_.column(Role::Time));
    }

    std::set<std::string> warnings;

private:
    std::string withDays(const Operand& read, Operator op, std::span<const Clause> literals) const;
    std::vector<std::string> literalsOf(const Clause& literal, const Column& column, bool orders);
    /// What keeps a comparison from holding where the event's activity has no such attribute or, on
    /// a .mod log, where the value is blank or NaN.
    std::string guard(const Operand& read, bool isNeeded) const;

    const EventLog& log_;
};

} // namespace dltl::core
