// The events that a rule on the whole case adds up, whose amounts are then all at stake.
#pragma once

#include "engine/checker.h"
#include "insight/claims.h"

namespace dltl::core {

class Addends {
public:
    /// Of the totals and averages that the claim takes over a whole case or group.
    Addends(const CheckedClaim& claim, const Checker& checker, const Job& job);

    bool empty() const { return totals_.empty(); }
    /// The addends within `events` of the first total over this column that has some there.
    std::vector<EventIndex> of(const Column& column, EventRange events) const;

private:
    struct Total {
        const Column* column;
        BitVector members;
    };

    std::vector<Total> totals_;
};

} // namespace dltl::core
