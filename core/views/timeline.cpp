#include "views/timeline.h"

#include "base/text.h"
#include "findings/keys.h"
#include "findings/listing.h"
#include "log/display.h"
#include "log/transitions.h"
#include "rules/sentence/printer.h"

namespace dltl::core {
namespace {

/// The places to show of so many, from the anchors outwards. Each gap takes room too.
std::set<std::size_t> placesNear(const std::set<std::size_t>& anchors, std::size_t count,
                                 std::size_t most) {
    std::set<std::size_t> kept = anchors;
    const auto room = [&] {
        return kept.size() + std::ranges::count_if(kept, [&](std::size_t it) {
                   return it > 0 && !kept.contains(it - 1);
               });
    };
    for (std::size_t distance = 1; distance < most; ++distance)
        for (const std::size_t anchor : anchors)
            for (const std::size_t place : {anchor + distance, anchor - distance})
                if (place < count && room() < most)
                    kept.insert(place);
    return kept;
}

bool isSameActivity(EventIndex a, EventIndex b, const Column* activities) {
    return activities == nullptr || activities->codes[a] == activities->codes[b];
}

std::string timeIn(const EventLog& log, Moment moment, bool isDay) {
    const Column& time = *log.column(Role::Time);
    return time.holdsDates()
               ? readableDate(moment, !isDay && !(moment.isMidnight() &&
                                                  (time.hasBareDays || time.holdsOnlyDays)))
               : readableNumber(moment.instant);
}

std::optional<Moment> momentIn(const EventLog& log, EventIndex event) {
    const Column* time = log.column(Role::Time);
    return time != nullptr ? TimeWords::momentAt(*time, event) : std::nullopt;
}

} // namespace

std::vector<Step> stepsOf(EventRange events, const EventLog& log,
                          const std::function<bool(EventIndex)>& isMarked, std::size_t most) {
    const Column* activities = activityColumn(log);

    std::vector<Step> steps;
    std::set<std::size_t> anchors = {0};
    bool wasMarked = false;
    for (EventIndex event = events.begin; event < events.end; ++event) {
        const bool hasMark = isMarked(event);
        if (std::exchange(wasMarked, hasMark) == hasMark && event > events.begin &&
            isSameActivity(event - 1, event, activities)) {
            ++steps.back().events.end;
            continue;
        }
        if (hasMark && 2 * anchors.size() + 3 <= most)
            anchors.insert(steps.size());
        steps.push_back({{event, event + 1}});
    }
    if (steps.size() <= most)
        return steps;

    anchors.insert(steps.size() - 1);
    std::vector<Step> folded;
    std::size_t next = 0;
    for (const std::size_t place : placesNear(anchors, steps.size(), most)) {
        if (place > next)
            folded.push_back(
                {{steps[next].events.begin, steps[place].events.begin}, place > next + 1});
        folded.push_back(steps[place]);
        next = place + 1;
    }
    return folded;
}

std::span<const Finding> findingsIn(EventRange events, const RuleFindings& rule) {
    const auto from = [&](EventIndex event) {
        return std::ranges::lower_bound(rule.findings, event, {}, &Finding::event);
    };
    return {from(events.begin), from(events.end)};
}

std::vector<FindingRef> findingsIn(EventRange events, const Register& all) {
    std::vector<FindingRef> found;
    for (std::uint32_t rule = 0; rule < all.rules().size(); ++rule)
        for (const Finding& finding : findingsIn(events, all.rules()[rule]))
            found.push_back(
                {rule, static_cast<std::uint32_t>(&finding - all.rules()[rule].findings.data())});
    std::ranges::stable_sort(found, std::greater(),
                             [&](FindingRef it) { return it.in(all).outcome; });
    return found;
}

CaseNotes notesOn(std::span<const FindingRef> findings, const Register& all, Evaluator& evaluator,
                  Job& job) {
    constexpr std::size_t mostNotes = 20;
    CaseNotes made{.moreCount = findings.size() - std::min(findings.size(), mostNotes)};
    for (const FindingRef place : findings.first(findings.size() - made.moreCount)) {
        const RuleFindings& rule = all.rules()[place.rule];
        const Finding& finding = place.in(all);
        const std::shared_ptr<const ClaimProbes> probes = probesOf(rule, evaluator, job);
        const Claim& claim = (*probes)[rule.breaches[finding.firstBreach].claim]->checked.claim;
        const bool awaitsOne = claim.demand == Claim::Demand::FollowedBy && !claim.forbids &&
                               !claim.timing.least && claim.other->activities.size() == 1;
        made.notes.push_back({rule.title, finding, Detailer(rule, evaluator, job).of(finding),
                              awaitsOne ? activitiesInWords(*claim.other) : ""});
    }
    return made;
}

std::vector<TimelineRow> timelineOf(EventRange events, const EventLog& log, const CaseNotes& notes,
                                    bool isWhole) {
    constexpr std::size_t longestUnfolded = 10;
    std::map<EventIndex, TimelineRow> marked;
    std::vector<std::uint32_t> deadlines; // The soonest last.
    for (std::uint32_t i = 0; i < notes.notes.size(); ++i) {
        const auto& [rule, finding, details, awaited] = notes.notes[i];
        if (finding.hasEvent)
            marked[finding.event].mark =
                std::max(marked[finding.event].mark, std::optional(finding.outcome));
        if (details.other)
            marked[*details.other].isPartner = true;
        if (details.due)
            deadlines.push_back(i);
    }
    const auto dueOf = [&](std::uint32_t note) { return *notes.notes[note].details.due; };
    std::ranges::sort(deadlines, std::greater(),
                      [&](std::uint32_t it) { return dueOf(it).moment.instant; });

    const Column* activities = activityColumn(log);
    const auto isQuiet = [&](EventIndex event) {
        if (isWhole || events.size() <= longestUnfolded || event == events.begin ||
            event + 1 == events.end)
            return false;
        if (marked.empty())
            return isSameActivity(event - 1, event, activities) &&
                   isSameActivity(event, event + 1, activities);
        const auto near = marked.lower_bound(event - 1);
        return near == marked.end() || near->first > event + 1;
    };

    std::vector<TimelineRow> rows;
    bool followsQuiet = false;
    const auto addDeadline = [&] {
        rows.push_back(
            {.mark = notes.notes[deadlines.back()].finding.outcome, .note = deadlines.back()});
        deadlines.pop_back();
        followsQuiet = false;
    };
    for (EventIndex event = events.begin; event < events.end; ++event) {
        for (const std::optional<Moment> time = deadlines.empty() ? std::nullopt
                                                                  : momentIn(log, event);
             time && !deadlines.empty() && dueOf(deadlines.back()).isPastAt(*time);)
            addDeadline();
        if (const bool isFolded = isQuiet(event); std::exchange(followsQuiet, isFolded) && isFolded)
            ++rows.back().events.end;
        else
            rows.emplace_back(marked.contains(event) ? marked[event] : TimelineRow()).events = {
                event, event + 1};
    }
    while (!deadlines.empty())
        addDeadline();
    return rows;
}

std::vector<const Column*> columnsToShow(const Register& all, std::span<const FindingRef> about) {
    std::vector<const Column*> shown = {all.amounts().column()};
    for (const FindingRef finding : about.first(std::min<std::size_t>(about.size(), 20)))
        for (const Column* column : columnsNamed(*all.rules()[finding.rule].result))
            if (std::ranges::count(shown, column) == 0)
                shown.push_back(column);
    std::erase_if(shown, [&](const Column* it) {
        return it == nullptr || it == all.log().column(Role::Resource) ||
               it == all.log().column(Role::Lifecycle);
    });
    return shown;
}

std::string describeCase(EventRange events, const EventLog& log) {
    constexpr std::size_t mostValues = 3;
    std::vector<std::string> values;
    for (const Column* column : log.attributes()) {
        bool isSteady = column->type == ColumnType::Text && column->keyAt(events.begin) != noCell &&
                        values.size() < mostValues &&
                        std::ranges::none_of(roleNames, [&](const RoleNames& it) {
                            return log.column(it.role) == column;
                        });
        for (EventIndex event = events.begin; isSteady && event < events.end; ++event)
            isSteady = column->codes[event] == column->codes[events.begin];
        if (isSteady)
            values.push_back(concat(column->name.substr(isOfCase(*column) ? casePrefix.size() : 0),
                                    ' ', valueTextAt(*column, events.begin)));
    }
    return join(values, " · ");
}

TimelineWords wordsOf(const TimelineRow& row, const EventLog& log, const CaseNotes& notes,
                      std::span<const Column* const> shown) {
    if (row.events.empty()) {
        const auto& [rule, finding, details, awaited] = notes.notes[row.note];
        return {timeIn(log, details.due->moment, details.due->isDay), "",
                awaited.empty() ? "The time limit"
                                : awaited + (row.mark == Outcome::Pending ? " is due" : " was due"),
                rule};
    }
    const EventIndex event = row.events.begin;
    if (row.isFold()) {
        constexpr std::size_t mostNames = 4;
        std::vector<std::string> names;
        for (EventIndex each = event;
             each < std::min(row.events.end, event + 100) && names.size() < mostNames; ++each)
            if (std::ranges::count(names, eventName(log, each)) == 0)
                names.emplace_back(eventName(log, each));
        return {.title = counted(row.events.size(), "more event"),
                .detail = join(names, ", ") + (names.size() == mostNames ? ", …" : "")};
    }

    const std::optional<Moment> time = momentIn(log, event);
    const std::optional<Moment> before =
        momentIn(log, log.firstEvents()[event] ? event : event - 1);
    std::vector<std::string> details;
    for (const Role role : {Role::Resource, Role::Lifecycle})
        if (const Column* column = log.column(role);
            column != nullptr && column->keyAt(event) != noCell &&
            (role == Role::Resource || transitionOf(column->at(event)) != Transition::Completion))
            details.push_back(valueTextAt(*column, event));
    for (const Column* column : shown)
        if (column->keyAt(event) != noCell)
            details.push_back(concat(column->name, ' ', readableValueAt(*column, event)));
    return {time ? timeIn(log, *time, false) : "",
            time && before && time->instant >= before->instant + 1
                ? '+' + durationText(std::round(time->instant - before->instant))
                : "",
            std::string(eventName(log, event)), join(details, " · ")};
}

} // namespace dltl::core
