#include "insight/contrast.h"

#include "base/text.h"
#include "log/display.h"

#include <cmath>
#include <unordered_map>
#include <utility>

namespace dltl::core {
namespace {

constexpr std::size_t mostFactors = 30;
constexpr std::size_t fewestTraces = Contrast::fewestTraces;
/// What trying all the thresholds of one number counts as.
constexpr std::size_t testsPerThreshold = 20;

struct Counts {
    std::size_t violating = 0;
    std::size_t satisfying = 0;

    void add(bool violates) { ++(violates ? violating : satisfying); }
    std::size_t total() const { return violating + satisfying; }
};

class ContrastFinder {
    using Kind = Factor::Kind;

public:
    ContrastFinder(const Outcomes& outcomes, const Job& job)
        : outcomes_(outcomes), log_(outcomes.log()), job_(job) {
        // They would only show that a trace must have the trigger to violate the rule.
        leavesVacuous_ = outcomes.tally().of(Outcome::Passed) >= fewestTraces;
        for (std::size_t trace = 0; trace < log_.traceCount(); ++trace) {
            const Outcome own = outcomes.of(trace);
            if (outcomes.covers(trace) && own != Outcome::Pending && own != Outcome::Unknown &&
                !(leavesVacuous_ && own == Outcome::NotApplicable)) {
                traces_.push_back(trace);
                all_.add(!outcomes.satisfies(trace));
            }
        }
        smallest_ = std::max(fewestTraces, traces_.size() / 100);
    }

    Contrast find(const std::function<bool(const Column&)>& filter) && {
        Contrast contrast{all_.violating, all_.satisfying, outcomes_.tally().vacuous(),
                          leavesVacuous_, smallest_};
        if (std::min(all_.violating, all_.satisfying) < fewestTraces)
            return contrast;
        for (const Column& column : log_.columns()) {
            if ((filter && !filter(column)) || (column.pseudonyms && !column.isCoded()))
                continue;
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
                    counts[column.codes[event]].add(!outcomes_.satisfies(trace));
        }
        std::vector<Factor> found;
        std::size_t valueCount = 0;
        for (std::uint32_t code = 0; code < counts.size(); ++code) {
            if (column.values[code].is(Value::Kind::None))
                continue;
            ++valueCount;
            tests_ += counts[code].total() >= smallest_ ? 1 : 0;
            if (const double strength = phi(counts[code]); strength != 0)
                found.push_back(strength > 0
                                    ? scored({Kind::Has, &column, code}, counts[code], strength)
                                    : scored({Kind::Lacks, &column, code},
                                             {all_.violating - counts[code].violating,
                                              all_.satisfying - counts[code].satisfying},
                                             -strength));
        }
        // Of two values, lacking one is much the same as having the other.
        if (valueCount == 2 && column.type != ColumnType::Atom &&
            std::ranges::count(found, Kind::Has, &Factor::kind) > 0)
            std::erase_if(found, [](const Factor& it) { return it.kind == Kind::Lacks; });
        std::ranges::move(found, std::back_inserter(candidates_));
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
                    step.counts.add(!outcomes_.satisfies(trace));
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
                candidates_.push_back(scored({Kind::Step, &column, to, from}, with, phi(with)));
        }
    }

    static Factor scored(Factor factor, Counts with, double strength) {
        factor.violating = with.violating;
        factor.satisfying = with.satisfying;
        factor.strength = strength;
        return factor;
    }

    bool has(const Factor& factor, std::size_t trace) const {
        const Column& column = *factor.column;
        if (factor.kind == Kind::AtLeast || factor.kind == Kind::AtMost) {
            const double sign = factor.kind == Kind::AtLeast ? 1 : -1;
            return extremeOf(column, trace, sign) >= sign * factor.bound;
        }
        const EventRange events = log_.eventsOf(trace);
        const std::span codes(column.codes.data() + events.begin, events.size());
        if (factor.kind == Kind::Step)
            return !std::ranges::search(codes, std::array{factor.codeBefore, factor.code}).empty();
        return (std::ranges::find(codes, factor.code) != codes.end()) == (factor.kind == Kind::Has);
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
        Factor best;
        for (const double sign : {1.0, -1.0}) {
            job_.throwIfCancelled();
            std::vector<std::pair<double, bool>> sorted;
            for (const std::size_t trace : traces_)
                if (const double extreme = extremeOf(column, trace, sign); !std::isnan(extreme))
                    sorted.emplace_back(extreme, !outcomes_.satisfies(trace));
            std::ranges::sort(sorted, std::greater());
            Counts with;
            for (std::size_t i = 0; i < sorted.size(); ++i) {
                with.add(sorted[i].second);
                const double bound = sorted[i].first;
                // The last bound would say only that the trace has a value.
                if (i + 1 < sorted.size() && sorted[i + 1].first != bound &&
                    phi(with) > best.strength)
                    best = scored({.kind = sign > 0 ? Kind::AtLeast : Kind::AtMost,
                                   .column = &column,
                                   .bound = sign * bound},
                                  with, phi(with));
            }
        }
        tests_ += testsPerThreshold;
        if (best.column != nullptr)
            candidates_.push_back(std::move(best));
    }

    std::vector<Factor> strongest() {
        constexpr double atFivePercent = 3.84;
        // Among so many tests of nothing, the largest chi-square stays at about this.
        const double bar =
            atFivePercent + 2 * std::log(static_cast<double>(std::max<std::size_t>(tests_, 1)));
        std::stable_sort(candidates_.begin(), candidates_.end(),
                         [](const Factor& a, const Factor& b) { return a.strength > b.strength; });
        std::vector<Factor> factors;
        for (Factor& factor : candidates_) {
            job_.throwIfCancelled();
            if (factors.size() == mostFactors ||
                factor.strength * factor.strength * static_cast<double>(all_.total()) < bar)
                break;
            factor.traces = BitVector(log_.traceCount());
            for (const std::size_t trace : traces_)
                if (has(factor, trace))
                    factor.traces.set(trace);
            factor.variesInTraces = factor.kind >= Kind::AtLeast &&
                                    std::ranges::any_of(traces_, [&](std::size_t trace) {
                                        return extremeOf(*factor.column, trace, 1) >
                                               -extremeOf(*factor.column, trace, -1);
                                    });
            factors.push_back(std::move(factor));
        }
        return factors;
    }

    const Outcomes& outcomes_;
    const EventLog& log_;
    const Job& job_;
    bool leavesVacuous_ = false;
    std::vector<std::size_t> traces_;
    Counts all_;
    std::size_t smallest_ = 0;
    std::size_t tests_ = 0;
    std::vector<Factor> candidates_;
};

} // namespace

Contrast findContrast(const Outcomes& outcomes, const Job& job,
                      const std::function<bool(const Column&)>& filter) {
    return ContrastFinder(outcomes, job).find(filter);
}

std::string labelOf(const Factor& factor) {
    using enum Factor::Kind;
    const Column& column = *factor.column;
    const auto value = [&](std::uint32_t code) { return valueText(column, column.values[code]); };
    if (factor.kind == Step)
        return concat("with ", value(factor.code), " right after ", value(factor.codeBefore));
    if (factor.kind == Has || factor.kind == Lacks)
        return concat(factor.kind == Has ? "with " : "without ",
                      column.type == ColumnType::Atom ? "" : column.name + " = ",
                      value(factor.code));
    if (column.holdsDates())
        return concat("that start on ", shortDateText(column.momentNear(factor.bound)),
                      factor.kind == AtLeast ? " or later" : " or earlier");
    return concat("with ", column.name, factor.kind == AtLeast ? " at least " : " at most ",
                  numberText(factor.bound), factor.variesInTraces ? " at some event" : "");
}

std::string noteOn(const Contrast& contrast) {
    const std::size_t fewer = std::min(contrast.violating, contrast.satisfying);
    const bool fewViolate =
        fewer == contrast.violating && (fewer == 0 || fewer < contrast.satisfying);
    if (fewer == 0)
        return concat("No case ", fewViolate ? "fails" : "passes",
                      " the rule, so there is nothing to compare.");
    if (fewer < fewestTraces)
        return concat("With only ", counted(fewer, fewViolate ? "failed case" : "passed case"),
                      ", a comparison would mean nothing.");
    return concat(contrast.factors.empty()
                      ? "No activity, step or value sets them apart by more than chance would. "
                      : "",
                  "Groups of fewer than ", contrast.smallestGroup, " cases are left out",
                  contrast.vacuous == 0       ? ""
                  : contrast.leavesOutVacuous ? ", and so are those that are not applicable"
                                              : concat(". The ", grouped(contrast.vacuous),
                                                       " that are not applicable count as passed"),
                  '.');
}

} // namespace dltl::core
