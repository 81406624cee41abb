// Where a missing value is a gap in the log, and not simply an attribute of other activities.
#include "log/display.h"
#include "log/synthea/synthea_columns.h"

namespace dltl::core {
namespace {

struct Share {
    std::uint64_t having = 0;
    std::uint64_t all = 0;
};

std::vector<bool> activitiesHaving(const Column& cells, const Column& activity) {
    constexpr std::uint64_t leastFraction = 10; // Of the highest share.
    std::vector<Share> shares(activity.values.size());
    for (std::size_t event = 0; event < activity.codes.size(); ++event) {
        Share& share = shares[activity.codes[event]];
        share.having += cells.missing[event] ? 0 : 1;
        ++share.all;
    }
    Share highest{0, 1};
    for (const Share share : shares)
        if (share.having * highest.all > highest.having * share.all)
            highest = share;
    std::vector<bool> having;
    for (const Share share : shares)
        having.push_back(share.having * highest.all >=
                         (highest.having * share.all + leastFraction - 1) / leastFraction);
    return having;
}

/// Any medication may have a reason, though some drugs never do.
void spreadOverKinds(std::vector<bool>& having, const Column& activity, const Column& kind) {
    std::vector<bool> kindsHaving(kind.values.size());
    for (std::size_t event = 0; event < activity.codes.size(); ++event)
        if (having[activity.codes[event]])
            kindsHaving[kind.codes[event]] = true;
    for (std::size_t event = 0; event < activity.codes.size(); ++event)
        if (kindsHaving[kind.codes[event]])
            having[activity.codes[event]] = true;
}

bool belongsEverywhere(const Column& attribute, const EventLog& log) {
    return activityColumn(log) == nullptr || isOfCase(attribute) ||
           &attribute == log.column(Role::Time);
}

} // namespace

const std::vector<bool>& EventLog::activitiesWith(const Column& attribute) const {
    return remembered(&attribute, [&] {
        const Column* activity = activityColumn(uncut());
        const Column& cells = uncut().columns()[&attribute - columns_.data()];
        if (belongsEverywhere(attribute, *this) || !cells.hasMissing())
            return std::vector(activity != nullptr ? activity->values.size() : 0, true);
        std::vector<bool> having = activitiesHaving(cells, *activity);
        if (origin_.format == LogFormat::Synthea &&
            std::ranges::count(synthea_columns::ofWholeKinds, attribute.name) > 0)
            spreadOverKinds(having, *activity, *uncut().attributeNamed(synthea_columns::kind));
        const ObjectColumns& objects = origin_.objects;
        if (const auto several = objects.withSeveral.find(objects.idsOf(attribute.name));
            several != objects.withSeveral.end())
            for (std::size_t code = 1; code < having.size(); ++code)
                having[code] =
                    having[code] || several->second.contains(textOf(activity->values[code]));
        return having;
    });
}

const BitVector& EventLog::gapsIn(const Column& attribute) const {
    if (attribute.partOf != nullptr)
        return gapsIn(*attribute.partOf);
    if (belongsEverywhere(attribute, *this))
        return attribute.missing;
    return remembered(&attribute, [&] {
        const std::vector<bool>& having = activitiesWith(attribute);
        const Column& activity = *activityColumn(*this);
        BitVector gaps(eventCount());
        attribute.missing.forEachSet(0, eventCount(), [&](std::size_t event) {
            if (having[activity.codes[event]])
                gaps.set(event);
        });
        return gaps;
    });
}

} // namespace dltl::core
