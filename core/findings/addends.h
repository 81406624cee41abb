// The events that a rule on the whole case adds up, whose amounts are then all at stake.
#pragma once

#include "engine/checker.h"
#include "insight/claims.h"

#include <map>

namespace dltl::core {

class Addends {
public:
    /// Of the totals and averages that the claim takes over a whole case or group. `unmet` has the
    /// events at which it is not met.
    Addends(const CheckedClaim& claim, const BitVector& unmet, Checker& checker, Job& job);

    bool empty() const { return totals_.empty(); }
    /// Those in the event's case and group. They are of the first total of this column that has any
    /// there, and if possible of one whose test fails.
    std::vector<EventIndex> of(const Column& column, EventIndex event) const;

private:
    struct Total {
        const Expression* test; ///< The comparison that has it.
        const Column* column;
        const Column* group;
        BitVector members;
        BitVector failures;
    };

    void addTotalsOf(const Expression& test, const Job& job);
    bool hasTotal(const Formula& formula) const;
    /// Finds the tests that keep the part from having the wanted value at those events.
    void blame(const FormulaPtr& part, bool wanted, BitVector events, Checker& checker, Job& job);
    /// The same within a data expression, at the context's event.
    void blame(const Expression& test, bool wanted, Context& context);

    const EventLog& log_;
    FormulaPtr formula_;                                    ///< It owns the texts.
    std::map<std::string_view, ExpressionPtr> expressions_; ///< With totals, by their text.
    std::vector<Total> totals_;
};

} // namespace dltl::core
