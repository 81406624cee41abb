#include "findings/measures.h"

#include "base/number_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "insight/diagnosis.h"
#include "log/plain_values.h"
#include "rules/sentence/printer.h"

namespace dltl::core {
namespace {

/// In such a way that `within n` holds up to n. Months and years go by their average length.
double lengthIn(TimeUnit unit, Moment earlier, Moment later, const WorkCalendar& calendar) {
    const DayNumber first = dayNumberOf(earlier.clock());
    const DayNumber last = dayNumberOf(later.clock());
    const auto days = static_cast<double>(last - first);
    switch (unit) {
    case TimeUnit::Days:
        return days;
    case TimeUnit::Weeks:
        return days / 7;
    case TimeUnit::Months:
        return days / 30.44;
    case TimeUnit::Years:
        return days / 365.25;
    case TimeUnit::WorkingDays:
        return static_cast<double>(calendar.workingDaysBetween(first, last)) +
               (last > first && !calendar.isWorkingDay(last) ? 1 : 0);
    default:
        const TimeSpan one{1, unit};
        if (one.isElapsed())
            return (later.instant - earlier.instant) / one.seconds();
        // A limit that ran out at closing time has been missed by evening.
        const bool isAfterHours =
            later.instant > earlier.instant && !calendar.isWorkingTime(later.clock() - 0.5);
        return (calendar.workBetween(earlier.clock(), later.clock()) + (isAfterHours ? 1 : 0)) /
               one.seconds();
    }
}

class Measurer {
public:
    Measurer(const RuleFindings& rule, CheckedClaim claim, Checker& checker, Job& job)
        : rule_(rule), checked_(std::move(claim)), claim_(checked_.claim), checker_(checker),
          log_(checker.log()), job_(job), context_(log_, job) {}

    Measures run() {
        using enum Claim::Demand;
        const bool hasTimes = log_.column(Role::Time) != nullptr;
        const bool isTimed = !claim_.timing.empty();
        // With `its own`, the nearest partner may be another trigger's.
        if (checked_.kindOfFailure || claim_.isOwn)
            return {};
        if (hasTimes && claim_.demand == Lasts)
            measureLengths();
        else if (hasTimes && claim_.other &&
                 ((claim_.seeksPartner() && !claim_.forbids) ||
                  (isTimed && (claim_.seeksPartner() || claim_.demand == Has))))
            measureDelays();
        else if (claim_.demand == Has && (claim_.bound != Bound::AtLeast || claim_.count > 1))
            measureCounts();
        else if (claim_.demand == Meets)
            measureValues();
        return std::move(found_);
    }

private:
    /// Returns how many have no value.
    std::size_t measureEach(const auto& valueAt) {
        BitVector anchors = rule_.passedTriggers;
        const Outcomes& outcomes = *rule_.result->outcomes;
        if (!claim_.trigger)
            anchors = outcomes.startsWith(Outcome::Passed);
        const BitVector passed = anchors;
        for (const Breach& breach : rule_.breaches)
            anchors.set(breach.anchor);
        probe_.emplace(checked_, *rule_.result, anchors, checker_, job_);
        context_.aggregates = &probe_->totals;

        std::size_t lacking = 0;
        const auto add = [&](EventIndex anchor, EventIndex event, Outcome outcome) {
            job_.throwIfCancelled();
            if (const std::optional<double> value = valueAt(anchor); value && std::isfinite(*value))
                found_.all.push_back({event, outcome, *value});
            else
                ++lacking;
        };
        passed.forEachSet(0, passed.size(), [&](std::size_t event) {
            add(static_cast<EventIndex>(event), static_cast<EventIndex>(event), Outcome::Passed);
        });
        for (const Finding& finding : rule_.findings)
            add(rule_.breaches[finding.firstBreach].anchor, finding.event, finding.outcome);
        return lacking;
    }

    void noteLacking(std::size_t count, std::string_view what) {
        if (count > 0)
            found_.note = concat("Not shown: ", grouped(count), ' ', what, '.');
    }

    void setLimit(TimeSpan span) {
        found_.limit = span.count;
        found_.isWhole = span.unit == TimeUnit::Days || span.unit == TimeUnit::WorkingDays;
    }

    std::optional<double> between(TimeUnit unit, std::optional<Moment> one,
                                  std::optional<Moment> other) const {
        if (!one || !other)
            return std::nullopt;
        if (other->instant < one->instant)
            std::swap(one, other);
        return lengthIn(unit, *one, *other, *probe_->calendar);
    }

    bool fits(EventIndex anchor, EventIndex event, bool needsCondition = true) {
        return probe_->activity.holds(anchor, event, context_) &&
               (!needsCondition || probe_->condition.holds(anchor, event, context_));
    }

    std::optional<EventIndex> nearest(EventIndex anchor, bool looksAhead, bool needsCondition) {
        const EventRange around = probe_->placesAround(anchor);
        const EventIndex here = probe_->placeOf(anchor);
        if (around.empty())
            return std::nullopt;
        const std::span places = probe_->alike(
            anchor, looksAhead ? EventRange{here + (claim_.trigger ? 1 : 0), around.end}
                               : EventRange{around.begin, here});
        for (std::size_t i = 0; i < std::min(places.size(), probe_->reach); ++i)
            if (const EventIndex event =
                    probe_->eventAt(places[looksAhead ? i : places.size() - 1 - i]);
                fits(anchor, event, needsCondition))
                return event;
        return std::nullopt;
    }

    void measureDelays() {
        const std::optional<TimeSpan> limit =
            claim_.timing.most ? claim_.timing.most : claim_.timing.least;
        const bool looksAhead = claim_.demand != Claim::Demand::PrecededBy;
        const bool isTwoSided = claim_.demand == Claim::Demand::AccompaniedBy;
        const std::size_t lacking = measureEach([&](EventIndex anchor) {
            const auto delayOn = [&](bool side) {
                std::optional<EventIndex> partner = nearest(anchor, side, true);
                if (!partner &&
                    checked_.parts.deadline) // It is the condition that a late one misses.
                    partner = nearest(anchor, side, false);
                return between(limit.value_or(TimeSpan()).unit, probe_->timeAt(anchor),
                               partner ? probe_->timeAt(*partner) : std::nullopt);
            };
            const std::optional<double> one = delayOn(looksAhead);
            const std::optional<double> other = isTwoSided ? delayOn(false) : std::nullopt;
            return one && other ? std::min(one, other) : one ? one : other;
        });
        const std::size_t names = claim_.other->activities.size();
        const std::string partner =
            names > 2 ? concat(claim_.other->activities[0].text, " or ", names - 1, " others")
                      : activitiesInWords(*claim_.other);
        found_.title = concat(headingOf(limit ? limit->unit : scaleToUnit(found_.all)),
                              isTwoSided   ? " to the nearest "
                              : looksAhead ? " until "
                                           : " since ",
                              partner);
        found_.limitGoesWithAbove = claim_.timing.judgesFirst();
        if (limit)
            setLimit(*limit);
        noteLacking(lacking, concat("with no such ", partner,
                                    isTwoSided   ? ""
                                    : looksAhead ? " after it"
                                                 : " before it"));
    }

    void measureLengths() {
        const TimeUnit unit = claim_.length.unit;
        noteLacking(
            measureEach([&](EventIndex anchor) {
                if (claim_.trigger)
                    return between(unit, TimeWords::momentAt(*log_.column(Role::Start), anchor),
                                   probe_->timeAt(anchor));
                const CaseLength length = lengthOfCase(*probe_, anchor, context_);
                return length.untimed ? std::nullopt : between(unit, length.begin, length.end);
            }),
            "with a missing time");
        found_.title =
            concat(headingOf(unit), " that ",
                   claim_.trigger ? activitiesInWords(*claim_.trigger) : "a case", " lasts");
        found_.limitGoesWithAbove =
            claim_.bound == Bound::AtLeast || claim_.bound == Bound::LessThan;
        setLimit(claim_.length);
    }

    void measureCounts() {
        measureEach([&](EventIndex anchor) {
            return std::optional(static_cast<double>(
                std::ranges::count_if(probe_->named(probe_->placesAround(anchor)),
                                      [&](EventIndex event) { return fits(anchor, event); })));
        });
        found_.title = concat("Times that a case has ", activitiesInWords(*claim_.other));
        found_.limit = static_cast<double>(claim_.count);
        found_.isWhole = true;
        found_.limitGoesWithAbove = claim_.bound == Bound::AtLeast;
    }

    /// Of one attribute or total that is compared with a number.
    void measureValues() {
        const Clause& test = claim_.condition;
        if (test.kind != Clause::Kind::Compare || test.parts[1].kind != Clause::Kind::Number)
            return;
        const bool isTotal = test.parts[0].kind == Clause::Kind::Total;
        const ShownValue* shown = findBy(checked_.parts.values, &ShownValue::label,
                                         isTotal ? printClause(test.parts[0]) : test.parts[0].text);
        if (shown == nullptr)
            return;
        const Operand& operand = shown->operand;
        if (isTotal ? !claim_.trigger && checked_.group != nullptr
                    : test.parts[0].kind != Clause::Kind::Attribute || operand.column == nullptr ||
                          (!claim_.trigger && !isOfCase(*operand.column)))
            return;
        noteLacking(
            measureEach([&](EventIndex anchor) {
                Value value =
                    isTotal
                        ? probe_->totalAt(
                              probe_->checked.parts.values[shown - checked_.parts.values.data()],
                              anchor, context_)
                        : operand.column->at(anchor);
                value =
                    value.is(Value::Kind::Str) ? numberIn(value.text()).value_or(Value()) : value;
                return value.isNumber() ? std::optional(value.real()) : std::nullopt;
            }),
            "with no value");
        found_.title = printClause(test.parts[0]);
        found_.limit = parseFloat(test.parts[1].text);
        found_.isWhole = std::ranges::all_of(
            found_.all, [](const Measured& it) { return it.value == std::floor(it.value); });
        found_.limitGoesWithAbove = test.op == Operator::GreaterEqual || test.op == Operator::Less;
    }

    const RuleFindings& rule_;
    const CheckedClaim checked_;
    const Claim& claim_;
    Checker& checker_;
    const EventLog& log_;
    Job& job_;
    Context context_;
    std::optional<ClaimProbe> probe_;
    Measures found_;
};

} // namespace

Measures measuresOf(const RuleFindings& rule, Evaluator& evaluator, Job& job) {
    Checker& checker = evaluator.checker(*rule.result->analysis);
    std::vector<CheckedClaim> claims = claimsOf(*rule.result, checker);
    return claims.size() == 1 ? Measurer(rule, std::move(claims[0]), checker, job).run()
                              : Measures();
}

TimeUnit scaleToUnit(std::vector<Measured>& seconds) {
    if (seconds.empty())
        return TimeUnit::Days;
    const auto usual = seconds.begin() + std::ssize(seconds) * 3 / 4;
    std::ranges::nth_element(seconds, usual, {}, &Measured::value);
    const auto [unit, length] = usual->value >= 2 * secondsPerDay
                                    ? std::pair(TimeUnit::Days, 86'400.0)
                                : usual->value >= 1'800 ? std::pair(TimeUnit::Hours, 3'600.0)
                                                        : std::pair(TimeUnit::Minutes, 60.0);
    for (Measured& each : seconds)
        each.value /= length;
    return unit;
}

std::string headingOf(TimeUnit unit) {
    const std::string_view name = nameOf(unit);
    return concat(static_cast<char>(name[0] - 'a' + 'A'), name.substr(1));
}

} // namespace dltl::core
