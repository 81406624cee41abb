// A value that an event has from the other events of its case or group: a total, or a partner of
// its own.
#pragma once

#include "expr/expression.h"
#include "log/shared_events.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

namespace dltl::core {

/// Conditions that must all hold.
using Conjuncts = std::vector<ExpressionPtr>;

/// In a condition on two events, the variable of the trigger. The other is the present event.
inline constexpr std::uint8_t triggerVariable = 0;

/// Its expressions read the present event, which stands for each member in turn.
struct Aggregate {
    enum class Function : std::uint8_t {
        Count,
        Different,
        Total,
        Average,
        Own,
        // These pick one of the members.
        Highest,
        Lowest,
        First,
        Last,
        Common, ///< The first, if all have the same value. None if there are no members.
    };
    enum class Extent : std::uint8_t { Whole, SoFar, Recent };

    Function function = Function::Count;
    ExpressionPtr value;              ///< A read of an attribute; null for Count and Own.
    Conjuncts members;                ///< For Own, the triggers.
    const Column* per = nullptr;      ///< Null for the case.
    std::vector<const Column*> same;  ///< A member has the event's own value of each.
    const Column* currency = nullptr; ///< Members that differ in it make the result unknown.
    Extent extent = Extent::Whole;
    /// Recent reaches back to the earliest member whose `due` is not before the event's `now`.
    ExpressionPtr now;
    ExpressionPtr due;

    // Of Own.
    Conjuncts partners;
    Conjuncts pairs;    ///< On a trigger and a partner.
    Conjuncts blockers; ///< No such event may stand between the two.
    ExpressionPtr then; ///< Asked of a trigger and the partner that it gets; may be null.
    bool looksBack = false;

    bool picks() const { return function >= Function::Highest; }
    bool adds() const { return function == Function::Total || function == Function::Average; }
    bool needsNumbers() const {
        return adds() || function == Function::Highest || function == Function::Lowest;
    }
    /// Of a count or a sum.
    Owners owners(const EventLog& log) const { return {adds() ? value->column : nullptr, log}; }
    bool isSameThroughoutCase() const {
        return function != Function::Own && extent == Extent::Whole && per == nullptr &&
               same.empty();
    }
    std::vector<ExpressionPtr> expressions() const;
    void appendFingerprint(std::string& key) const;
};

/// An aggregate's result is a number. For one that picks, it is the event, and for Own 0 or 1.
inline constexpr double unknownResult = std::numeric_limits<double>::quiet_NaN();
inline constexpr double noMember = -1;

/// The result of an aggregate at some events.
class AggregateResults {
public:
    /// All are unknown at first.
    explicit AggregateResults(BitVector events);

    const BitVector& events() const { return events_; }
    void fill(double result) { std::ranges::fill(results_, result); }
    double& at(EventIndex event) { return results_[rankOf(event)]; }
    double at(EventIndex event) const { return results_[rankOf(event)]; }

private:
    std::size_t rankOf(EventIndex event) const {
        const std::size_t word = event / BitVector::wordBits;
        return before_[word] + bitCount(events_.words()[word] &
                                        ((BitVector::Word{1} << event % BitVector::wordBits) - 1));
    }

    BitVector events_;
    std::vector<EventIndex> before_; ///< For each word, the events in earlier ones.
    std::vector<double> results_;
};

class KnownAggregates : public std::map<const Aggregate*, AggregateResults> {};

/// The value of a node of kind Aggregate, under the context's bindings.
Value evaluateAggregate(const Expression& call, Context& context);

/// Sums decimals exactly, as whole numbers of their last decimal. A number that has been removed,
/// or never added, has no bearing on the result.
class DecimalSum {
public:
    /// It is quicker if `ofAll` has included every number that will be added.
    explicit DecimalSum(Decimals ofAll = Decimals::unknown());

    void add(double number) { change(number, 1); }
    void remove(double number) { change(number, -1); }
    void clear();
    double total() const { return average(1); }
    double average(std::size_t count) const {
        return scale_ != 0 ? static_cast<double>(units_) / (scale_ * static_cast<double>(count))
                           : averageOfParts(count);
    }

private:
    /// The numbers with one count of decimals. The last part has those that are no decimals.
    struct Part {
        long double units = 0;
        std::ptrdiff_t size = 0;
    };

    void change(double number, int sign) {
        scale_ != 0 ? void(units_ += sign * std::rint(number * scale_)) : changePart(number, sign);
    }
    void changePart(double number, int sign);
    double averageOfParts(std::size_t count) const;

    double scale_; ///< 0 if the numbers are summed in parts.
    long double units_ = 0;
    std::array<Part, Decimals::mostExact + 2> parts_;
};

} // namespace dltl::core
