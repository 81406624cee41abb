// Where a missing value is a gap in the log, and not simply an attribute of other activities.
#include "log/display.h"

#include <algorithm>

namespace dltl::core {

const BitVector& EventLog::gapsIn(const Column& attribute) const {
    if (attribute.partOf != nullptr)
        return gapsIn(*attribute.partOf);
    const Column* activity = activityColumn(*this);
    const bool isOfCase = attribute.name.starts_with(casePrefix) && !attribute.isOfEvents;
    if (activity == nullptr || isOfCase || &attribute == column(Role::Time))
        return attribute.missing;
    const std::lock_guard lock(mutex_);
    if (gaps_.contains(&attribute))
        return gaps_.at(&attribute);

    struct Share {
        std::uint64_t having = 0;
        std::uint64_t all = 0;
    };
    std::vector<Share> shares(activity->values.size());
    const Column& allActivities = *activityColumn(uncut());
    const Column& allCells = uncut().columns()[&attribute - columns_.data()];
    for (EventIndex event = 0; event < uncut().eventCount(); ++event) {
        Share& share = shares[allActivities.codes[event]];
        share.having += allCells.missing[event] ? 0 : 1;
        ++share.all;
    }
    Share highest{0, 1};
    for (const Share share : shares)
        if (share.having * highest.all > highest.having * share.all)
            highest = share;

    constexpr std::uint64_t leastFraction =
        10; // An activity with a tenth of that share has it too.
    BitVector gaps(eventCount());
    attribute.missing.forEachSet(0, eventCount(), [&](std::size_t event) {
        const Share share = shares[activity->codes[event]];
        if (share.having * highest.all >=
            (highest.having * share.all + leastFraction - 1) / leastFraction)
            gaps.set(event);
    });
    return gaps_[&attribute] = std::move(gaps);
}

} // namespace dltl::core
