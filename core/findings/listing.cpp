#include "findings/listing.h"

#include "base/parallel.h"
#include "findings/addends.h"
#include "insight/diagnosis.h"

namespace dltl::core {
namespace {

/// Where one claim has each outcome, the worst first.
struct Unmet {
    static constexpr std::array outcomes = {Outcome::Failed, Outcome::Unknown, Outcome::Pending};

    std::array<BitVector, outcomes.size()> anchors;
    bool isOfCase = false;
    const Addends* addends = nullptr;
};

Unmet unmetAmong(const BitVector& anchors, const FormulaPtr& demand, const Result& result,
                 Checker& checker, Job& job) {
    BitVector rest = anchors;
    const auto takeWhereTrue = [&](bool isPossible, const Reading& reading) {
        const BitVector found = isPossible && rest.any()
                                    ? checker.truthOf(demand, {}, rest, job, reading) & rest
                                    : BitVector(rest.size());
        rest -= found;
        return found;
    };
    takeWhereTrue(true, {});
    const BitVector pending = takeWhereTrue(result.allowsPending(), {.pendingHolds = true});
    BitVector unknown = takeWhereTrue(!checker.log().isClassic(), {true, result.allowsPending()});
    if (const TraceScopePtr& scope = result.outcomes->scope();
        scope && scope->uncertainEvents.size() > 0) {
        unknown |= rest & scope->uncertainEvents;
        rest -= unknown;
    }
    return {{rest, unknown, pending}};
}

/// A formula without a trigger is anchored at the events to blame.
Unmet unmetByCases(const Result& result, Evaluator& evaluator, Job& job) {
    const BitVector blamed = evaluator.withBreaches(result, job).breaches;
    Unmet unmet{.isOfCase = true};
    unmet.anchors.fill(BitVector(blamed.size()));
    blamed.forEachSet(0, blamed.size(), [&](std::size_t event) {
        const Outcome own =
            result.outcomes->of(result.outcomes->log().traceOf(static_cast<EventIndex>(event)));
        unmet.anchors.at(std::ranges::find(Unmet::outcomes, own) - Unmet::outcomes.begin())
            .set(event);
    });
    return unmet;
}

/// Adds a finding if some claim of this sort is unmet in the range: that of the worst outcome.
void addWorstIn(EventRange range, bool isOfCase, const std::vector<Unmet>& claims,
                RuleFindings& rule) {
    const auto first = static_cast<std::uint32_t>(rule.breaches.size());
    for (std::size_t worst = 0; worst < Unmet::outcomes.size(); ++worst) {
        for (std::uint32_t claim = 0; claim < claims.size(); ++claim)
            if (const std::size_t anchor =
                    claims[claim].isOfCase == isOfCase
                        ? claims[claim].anchors[worst].findFirst(range.begin, range.end)
                        : BitVector::npos;
                anchor != BitVector::npos)
                rule.breaches.push_back(
                    {static_cast<EventIndex>(anchor), claim,
                     isOfCase ? static_cast<std::uint32_t>(
                                    claims[claim].anchors[worst].count(range.begin, range.end))
                              : 1});
        if (rule.breaches.size() > first)
            return rule.findings.push_back(
                {.addends = claims[rule.breaches[first].claim].addends,
                 .event = rule.breaches[first].anchor,
                 .firstBreach = first,
                 .breachCount = static_cast<std::uint32_t>(rule.breaches.size() - first),
                 .outcome = Unmet::outcomes[worst],
                 .isOfCase = isOfCase});
    }
}

void addKinds(RuleFindings& rule, Evaluator& evaluator, Job& job) {
    constexpr std::size_t findingsInPart = 16'384;
    const EventLog& log = *rule.result->analysis->log;
    rule.probes = probesOf(rule, evaluator, job);
    const std::span all(rule.findings);
    parallelForParts(
        rule.result->analysis->engine.threads, all.size(), findingsInPart,
        [&](std::size_t begin, std::size_t end) {
            Context context(log, job);
            for (Finding& finding : all.subspan(begin, end - begin)) {
                const auto [anchor, claim, count] = rule.breaches[finding.firstBreach];
                const ClaimProbe& probe = *(*rule.probes)[claim];
                finding.kind = FindingKind::Forbidden;
                if (probe.checked.claim.forbids && !finding.isOfCase &&
                    finding.outcome == Outcome::Failed)
                    continue;
                context.aggregates = &probe.totals;
                const Diagnosis found = diagnose(probe, anchor, finding.outcome, context);
                finding.kind = found.kind;
                if (!finding.isOfCase)
                    continue;
                finding.hasEvent = probe.checked.kindOfFailure
                                       ? probe.checked.kindOfFailure != FindingKind::Never
                                       : found.other.has_value();
                finding.event = finding.hasEvent ? found.other.value_or(anchor)
                                                 : log.eventsOf(log.traceOf(anchor)).begin;
            }
        });
}

} // namespace

void listFindings(RuleFindings& rule, Evaluator& evaluator, Job& job) {
    const Result& result = *rule.result;
    if (!result.outcomes->hasTraces())
        throw Failure("its rule has too many formulas for each case's verdicts to be kept");
    const EventLog& log = result.outcomes->log();
    Checker& checker = evaluator.checker(*result.analysis);
    const BitVector events = result.outcomes->eventsInScope();
    std::vector<Unmet> claims;
    BitVector ofTriggers(events.size());
    BitVector ofCases(events.size());
    rule.passedTriggers = BitVector(events.size());
    for (const CheckedClaim& claim : claimsOf(result, checker)) {
        const ClaimParts& parts = claim.parts;
        const BitVector anchors =
            parts.trigger
                ? checker.truthOf(parts.trigger, {}, events, job, {.unknownHolds = true}) & events
                : log.firstEvents() & events;
        Unmet& unmet =
            claims.emplace_back(claim.kindOfFailure && !parts.trigger
                                    ? unmetByCases(result, evaluator, job)
                                    : unmetAmong(anchors, parts.trigger ? parts.body : parts.whole,
                                                 result, checker, job));
        unmet.isOfCase = !claim.claim.trigger;
        for (const BitVector& some : unmet.anchors)
            (unmet.isOfCase ? ofCases : ofTriggers) |= some;
        if (!unmet.isOfCase)
            rule.passedTriggers |= anchors;
        else if (auto addends = std::make_shared<const Addends>(
                     claim, unmet.anchors[0] | unmet.anchors[1] | unmet.anchors[2], checker, job);
                 !addends->empty())
            unmet.addends = rule.addends.emplace_back(std::move(addends)).get();
    }
    rule.hasTriggers = !std::ranges::all_of(claims, &Unmet::isOfCase);
    rule.passedTriggers -= ofTriggers;

    rule.findings.reserve(ofTriggers.count());
    rule.breaches.reserve(ofTriggers.count());
    EventIndex endOfCase = 0;
    (ofTriggers | ofCases).forEachSet(0, events.size(), [&](std::size_t place) {
        const auto event = static_cast<EventIndex>(place);
        if (ofCases[event] && event >= endOfCase) {
            endOfCase = log.eventsOf(log.traceOf(event)).end;
            addWorstIn({event, endOfCase}, true, claims, rule);
        }
        if (ofTriggers[event])
            addWorstIn({event, event + 1}, false, claims, rule);
    });
    addKinds(rule, evaluator, job);
}

std::shared_ptr<const ClaimProbes> probesOf(const RuleFindings& rule, Evaluator& evaluator,
                                            Job& job) {
    if (rule.probes || rule.breaches.empty())
        return rule.probes;
    Checker& checker = evaluator.checker(*rule.result->analysis);
    std::vector<CheckedClaim> claims = claimsOf(*rule.result, checker);
    std::vector<BitVector> anchors(claims.size(), BitVector(checker.log().eventCount()));
    for (const auto [anchor, claim, count] : rule.breaches)
        anchors[claim].set(anchor);
    ClaimProbes probes(claims.size());
    for (std::size_t i = 0; i < claims.size(); ++i)
        if (anchors[i].any())
            probes[i] = std::make_unique<const ClaimProbe>(std::move(claims[i]), *rule.result,
                                                           anchors[i], checker, job);
    return std::make_shared<const ClaimProbes>(std::move(probes));
}

} // namespace dltl::core
