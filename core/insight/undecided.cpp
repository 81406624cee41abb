#include "insight/undecided.h"

#include "base/text.h"
#include "engine/proof.h"
#include "log/display.h"

#include <algorithm>
#include <cmath>

namespace dltl::core {
namespace {

bool holdsAtStart(const FormulaPtr& formula, std::size_t trace, const Reading& reading,
                  Checker& checker, Job& job) {
    const EventIndex start = checker.log().eventsOf(trace).begin;
    BitVector care(checker.log().eventCount());
    care.set(start);
    return checker.truthOf(formula, {}, care, job, reading)[start];
}

/// The last second at which a pending trace still is; nothing if it has no time limit. It bisects
/// the as-of time, which serves however the formula writes its limits.
std::optional<double> dueTimeOf(const Result& result, std::size_t trace, Checker& checker,
                                Job& job) {
    constexpr double century = 100.0 * 365 * secondsPerDay;
    const std::optional<double> now = checker.log().asOf();
    const auto isPendingAt = [&](double instant) {
        return holdsAtStart(result.tree, trace, {false, true, instant}, checker, job);
    };
    if (!now || isPendingAt(*now + century))
        return std::nullopt;
    double early = std::floor(*now);
    for (double late = early + century + 1; late - early > 1;) {
        const double middle = std::floor((early + late) / 2);
        (isPendingAt(middle) ? early : late) = middle;
    }
    return early;
}

} // namespace

void addGapsIn(const Proof& step, const DataWords& data, const Job& job,
               std::vector<std::string>& gaps) {
    if (step.formula->op == Op::Data)
        for (std::string& gap : data.gaps(*step.formula, step.bindings, job))
            if (std::ranges::count(gaps, gap) == 0)
                gaps.push_back(std::move(gap));
    for (const Proof& premise : step.premises)
        addGapsIn(premise, data, job, gaps);
    for (const Stretch& stretch : step.stretches)
        for (const Proof& example : stretch.example)
            addGapsIn(example, data, job, gaps);
}

std::string whyPending(const Result& result, std::size_t trace, Checker& checker, Job& job) {
    const std::optional<double> due = dueTimeOf(result, trace, checker, job);
    if (!due && result.analysis->activities.closing.empty())
        return "It is due in over a hundred years.";
    if (!due)
        return concat("The case is still open: it has no ",
                      join(result.analysis->activities.closing, " or "), '.');
    const Column& time = *checker.log().column(Role::Time);
    const double now = *checker.log().asOf();
    return concat("It is due by ", timeText(time, *due), ", and the log goes up to ",
                  timeText(time, now), '.');
}

bool couldStillBeMet(const Result& result, std::size_t trace, Checker& checker, Job& job) {
    const EventLog& log = checker.log();
    Reading reading{.pendingHolds = true,
                    .isEveryCaseOpen = result.analysis->activities.closing.empty()};
    if (const Column* time = log.column(Role::Time); time != nullptr && !result.allowsPending())
        reading.asOf = time->at(log.eventsOf(trace).end - 1).real();
    // On a long trace, one breach that cannot be mended spares a look at all the others.
    if (result.tree->op == Op::Always) {
        const std::size_t breach =
            result.breaches.findFirst(log.eventsOf(trace).begin, log.eventsOf(trace).end);
        BitVector care(log.eventCount());
        if (breach != BitVector::npos)
            care.set(breach);
        if (!care.isSubsetOf(checker.truthOf(result.tree->operands[0], {}, care, job, reading)))
            return false;
    }
    return holdsAtStart(result.tree, trace, reading, checker, job);
}

bool restsOnScope(const Result& result, std::size_t trace, Checker& checker, Job& job) {
    return result.outcomes->of(trace) == Outcome::Unknown &&
           !holdsAtStart(result.tree, trace, result.readingThatFails(Outcome::Failed), checker,
                         job);
}

std::string whyUnknown(const Result& result, std::size_t trace, std::optional<EventIndex> focus,
                       const DataWords& data, Checker& checker, Job& job) {
    constexpr std::size_t mostNamed = 5;
    const Reading lenient = result.readingThatFails(Outcome::Failed);
    const bool isOfScope = restsOnScope(result, trace, checker, job);
    const FormulaPtr& formula = isOfScope ? result.outcomes->scope()->parsed : result.tree;
    // How it may fail, and how it may hold: each rests on some of the gaps.
    std::vector<std::string> gaps;
    for (const bool value : {false, true})
        if (!value || holdsAtStart(formula, trace, {.unknownHolds = true}, checker, job))
            addGapsIn(prove(formula, checker.log().eventsOf(trace).begin, value,
                            {isOfScope ? nullptr : &result.breaches,
                             focus,
                             {false, !value && !isOfScope && lenient.pendingHolds}},
                            checker, job),
                      data, job, gaps);
    gaps.resize(std::min(gaps.size(), mostNamed));
    return concat(isOfScope ? "Whether the case is in the scope" : "The outcome", " depends on ",
                  gaps.empty() ? "a value that is missing or cannot be used."
                               : join(gaps, " and ") + ", which the log lacks.");
}

} // namespace dltl::core
