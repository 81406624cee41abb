#include "insight/contrast.h"

#include "base/text.h"
#include "log/display.h"

#include <cmath>
#include <functional>
#include <unordered_map>
#include <utility>

namespace dltl::core {
namespace {

constexpr std::size_t mostFactors = 30;
constexpr std::size_t fewestTraces = 5;
/// What trying all the thresholds of one number counts as.
constexpr std::size_t testsPerThreshold = 20;

struct Counts {
    std::size_t violating = 0;
    std::size_t satisfying = 0;

    void add(bool violates) { ++(violates ? violating : satisfying); }
    std::size_t total() const { return violating + satisfying; }
};

/// A factor whose label and traces are worked out only if it makes the list.
struct Lead {
    Counts counts;
    double strength = 0;
    std::function<std::string()> label;
    std::function<bool(std::size_t trace)> has;
    bool isHad = true; ///< Or else it is the lack of a value.
};

class ContrastFinder {
public:
    ContrastFinder(const Verdicts& verdicts, const Job& job)
        : verdicts_(verdicts), log_(verdicts.log()), job_(job) {
        // They would only show that a trace must have the trigger to violate the rule.
        leavesVacuous_ = verdicts.tally().of(Verdict::Satisfied) >= fewestTraces;
        for (std::size_t trace = 0; trace < log_.traceCount(); ++trace) {
            if (verdicts.covers(trace) &&
                !(leavesVacuous_ && verdicts.verdictOf(trace) == Verdict::Vacuous)) {
                traces_.push_back(trace);
                all_.add(!verdicts.satisfies(trace));
            }
        }
        smallest_ = std::max(fewestTraces, traces_.size() / 100);
    }

    Contrast find() && {
        Contrast contrast{all_.violating, all_.satisfying};
        if (all_.violating == 0 || all_.satisfying == 0) {
            contrast.note = concat("No trace ", all_.violating == 0 ? "violates" : "satisfies",
                                   " the rule, so there is nothing to compare.");
            return contrast;
        }
        if (std::min(all_.violating, all_.satisfying) < fewestTraces) {
            const bool fewViolate = all_.violating < all_.satisfying;
            contrast.note = concat("With only ",
                                   counted(fewViolate ? all_.violating : all_.satisfying,
                                           fewViolate ? "violating trace" : "satisfying trace"),
                                   ", a comparison would mean nothing.");
            return contrast;
        }
        for (const Column& column : log_.columns()) {
            const bool isRepeated =
                column.type != ColumnType::Atom &&
                std::ranges::any_of(log_.columns(), [&](const Column& other) {
                    return other.name == column.name && repeatsAnAttribute(other, log_);
                });
            if (&column == log_.column(Role::Time) || (!column.isCoded() && !column.holdsDates()))
                tryThresholds(column);
            else if (!column.holdsDates() && !isRepeated)
                tryValues(column);
        }
        contrast.factors = strongest();
        contrast.note =
            concat(contrast.factors.empty()
                       ? "No activity, step or value sets them apart by more than chance would. "
                       : "",
                   "Groups of fewer than ", smallest_, " traces are left out",
                   verdicts_.tally().vacuous == 0 ? ""
                   : leavesVacuous_               ? ", and so are the vacuous traces"
                                                  : concat(". Of the satisfying traces, ",
                                                           grouped(verdicts_.tally().vacuous), " are vacuous"),
                   '.');
        return contrast;
    }

private:
    /// Negative if the group has fewer violations than the rest, and 0 if either is too small.
    double phi(Counts with) const {
        if (with.total() < smallest_ || all_.total() - with.total() < smallest_)
            return 0;
        const auto real = [](std::size_t count) { return static_cast<double>(count); };
        return (real(with.violating) * real(all_.satisfying) -
                real(with.satisfying) * real(all_.violating)) /
               std::sqrt(real(with.total()) * real(all_.total() - with.total()) *
                         real(all_.violating) * real(all_.satisfying));
    }

    void tryValues(const Column& column) {
        std::vector<Counts> counts(column.values.size());
        std::vector<std::size_t> lastTrace(column.values.size(), SIZE_MAX);
        for (const std::size_t trace : traces_) {
            job_.throwIfCancelled();
            const EventRange events = log_.eventsOf(trace);
            for (EventIndex event = events.begin; event < events.end; ++event)
                if (std::exchange(lastTrace[column.codes[event]], trace) != trace)
                    counts[column.codes[event]].add(!verdicts_.satisfies(trace));
        }
        std::vector<Lead> found;
        std::size_t valueCount = 0;
        for (std::uint32_t code = 0; code < counts.size(); ++code) {
            if (column.values[code].is(Value::Kind::None))
                continue;
            ++valueCount;
            tests_ += counts[code].total() >= smallest_ ? 1 : 0;
            if (const double strength = phi(counts[code]); strength != 0)
                found.push_back(leadOf(column, code, counts[code], strength));
        }
        // Of two values, lacking one is much the same as having the other.
        if (valueCount == 2 && column.type != ColumnType::Atom &&
            std::ranges::any_of(found, &Lead::isHad))
            std::erase_if(found, [](const Lead& lead) { return !lead.isHad; });
        std::ranges::move(found, std::back_inserter(leads_));
        if (&column == activityColumn(log_))
            trySteps(column, counts);
    }

    /// One activity directly after another, where that says more than either does alone.
    void trySteps(const Column& column, const std::vector<Counts>& byActivity) {
        struct Step {
            Counts counts;
            std::size_t lastTrace = SIZE_MAX;
        };
        std::unordered_map<std::uint64_t, Step> steps;
        for (const std::size_t trace : traces_) {
            job_.throwIfCancelled();
            const EventRange events = log_.eventsOf(trace);
            for (EventIndex event = events.begin; event + 1 < events.end; ++event) {
                const std::uint32_t from = column.codes[event];
                const std::uint32_t to = column.codes[event + 1];
                if (std::min(byActivity[from].total(), byActivity[to].total()) < smallest_)
                    continue;
                Step& step = steps[std::uint64_t{from} << 32 | to];
                if (std::exchange(step.lastTrace, trace) != trace)
                    step.counts.add(!verdicts_.satisfies(trace));
            }
        }
        std::vector<std::uint64_t> common;
        for (const auto& [key, step] : steps)
            if (step.counts.total() >= smallest_)
                common.push_back(key);
        std::ranges::sort(common);
        tests_ += common.size();
        for (const std::uint64_t key : common) {
            const auto from = static_cast<std::uint32_t>(key >> 32);
            const auto to = static_cast<std::uint32_t>(key);
            if (const Counts with = steps[key].counts;
                phi(with) > std::max({0.0, phi(byActivity[from]), phi(byActivity[to])}))
                leads_.push_back(stepLead(column, from, to, with));
        }
    }

    Lead stepLead(const Column& column, std::uint32_t from, std::uint32_t to, Counts with) const {
        return {with, phi(with),
                [&column, from, to] {
                    return concat("with ", valueText(column, column.values[to]), " right after ",
                                  valueText(column, column.values[from]));
                },
                [this, &column, from, to](std::size_t trace) {
                    const EventRange events = log_.eventsOf(trace);
                    const auto* const end = column.codes.data() + events.end;
                    return std::adjacent_find(column.codes.data() + events.begin, end,
                                              [=](std::uint32_t one, std::uint32_t next) {
                                                  return one == from && next == to;
                                              }) != end;
                }};
    }

    Lead leadOf(const Column& column, std::uint32_t code, Counts with, double strength) const {
        const bool isHad = strength > 0;
        return {isHad ? with
                      : Counts{all_.violating - with.violating, all_.satisfying - with.satisfying},
                std::abs(strength),
                [&column, code, isHad] {
                    return concat(isHad ? "with " : "without ",
                                  column.type == ColumnType::Atom ? "" : column.name + " = ",
                                  valueText(column, column.values[code]));
                },
                [this, &column, code, isHad](std::size_t trace) {
                    const EventRange events = log_.eventsOf(trace);
                    const auto* const end = column.codes.data() + events.end;
                    return (std::find(column.codes.data() + events.begin, end, code) != end) ==
                           isHad;
                },
                isHad};
    }

    /// The greatest of the trace's values times the sign, or NaN. Of times, the first counts.
    double extremeOf(const Column& column, std::size_t trace, double sign) const {
        const EventRange events = log_.eventsOf(trace);
        double extreme = NAN;
        for (EventIndex event = events.begin;
             event < (column.holdsDates() ? events.begin + 1 : events.end); ++event)
            if (const Value value = column.at(event); value.isNumber())
                extreme = std::fmax(extreme, sign * value.real());
        return extreme;
    }

    void tryThresholds(const Column& column) {
        Lead best;
        for (const double sign : {1.0, -1.0}) {
            job_.throwIfCancelled();
            std::vector<std::pair<double, bool>> sorted;
            for (const std::size_t trace : traces_)
                if (const double extreme = extremeOf(column, trace, sign); !std::isnan(extreme))
                    sorted.emplace_back(extreme, !verdicts_.satisfies(trace));
            std::ranges::sort(sorted, std::greater());
            Counts with;
            for (std::size_t i = 0; i < sorted.size(); ++i) {
                with.add(sorted[i].second);
                const double bound = sorted[i].first;
                // The last bound would say only that the trace has a value.
                if (i + 1 < sorted.size() && sorted[i + 1].first != bound &&
                    phi(with) > best.strength)
                    best = thresholdLead(column, sign, bound, with);
            }
        }
        tests_ += testsPerThreshold;
        if (best.has)
            leads_.push_back(std::move(best));
    }

    Lead thresholdLead(const Column& column, double sign, double bound, Counts with) const {
        return {with, phi(with),
                [this, &column, sign, bound] {
                    const bool varies = std::ranges::any_of(traces_, [&](std::size_t trace) {
                        return extremeOf(column, trace, 1) > -extremeOf(column, trace, -1);
                    });
                    return column.holdsDates()
                               ? concat("that start on ", shortDateText(sign * bound),
                                        sign > 0 ? " or later" : " or earlier")
                               : concat("with ", column.name, sign > 0 ? " at least " : " at most ",
                                        numberText(sign * bound), varies ? " at some event" : "");
                },
                [this, &column, sign, bound](std::size_t trace) {
                    return extremeOf(column, trace, sign) >= bound;
                }};
    }

    std::vector<Factor> strongest() {
        constexpr double atFivePercent = 3.84;
        // Among so many tests of nothing, the largest chi-square stays at about this.
        const double bar =
            atFivePercent + 2 * std::log(static_cast<double>(std::max<std::size_t>(tests_, 1)));
        std::stable_sort(leads_.begin(), leads_.end(),
                         [](const Lead& a, const Lead& b) { return a.strength > b.strength; });
        std::vector<Factor> factors;
        for (const Lead& lead : leads_) {
            job_.throwIfCancelled();
            if (factors.size() == mostFactors ||
                lead.strength * lead.strength * static_cast<double>(all_.total()) < bar)
                break;
            BitVector traces(log_.traceCount());
            for (const std::size_t trace : traces_)
                if (lead.has(trace))
                    traces.set(trace);
            factors.push_back({lead.label(), std::move(traces), lead.counts.violating,
                               lead.counts.satisfying, lead.strength});
        }
        return factors;
    }

    const Verdicts& verdicts_;
    const EventLog& log_;
    const Job& job_;
    bool leavesVacuous_ = false;
    std::vector<std::size_t> traces_;
    Counts all_;
    std::size_t smallest_ = 0;
    std::size_t tests_ = 0;
    std::vector<Lead> leads_;
};

} // namespace

Contrast findContrast(const Verdicts& verdicts, const Job& job) {
    return ContrastFinder(verdicts, job).find();
}

} // namespace dltl::core
