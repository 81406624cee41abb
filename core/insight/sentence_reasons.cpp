#include "insight/sentence_reasons.h"

#include "analysis/part_truth.h"
#include "base/text.h"
#include "insight/claim_teller.h"
#include "rules/sentence/printer.h"

namespace dltl::core {

void tellReasons(const Result& result, std::optional<EventIndex> focus, Checker& checker, Job& job,
                 Explanation& out) {
    const SentenceParts& whole = *result.parts;
    const EventRange events = checker.log().eventsOf(out.trace);
    const auto truthOf = [&](const FormulaPtr& part, EventRange among) {
        return truthOfPart(result, part, {}, among, checker, job);
    };
    std::vector<Outcome> outcomes;
    for (const ClaimParts& claim : whole.claims)
        outcomes.push_back(
            outcomeAt(truthOf(claim.whole, {events.begin, events.begin + 1}), events.begin));
    const Outcome worst = std::ranges::max(outcomes);

    for (std::size_t i = 0; i < whole.claims.size(); ++i) {
        const ClaimParts& parts = whole.claims[i];
        const Claim& claim = whole.sentence.claims[i];
        if (outcomes[i] != worst)
            continue;
        const auto tellAt = [&](EventIndex anchor) {
            BitVector anchors(checker.log().eventCount());
            anchors.set(anchor);
            const ClaimProbe probe(claimsOf(result, checker)[i], result, anchors, checker, job);
            Context context(checker.log(), job, &probe.totals);
            ClaimTeller(probe, Wording::Lines, context, out)
                .tell(anchor, worst, diagnose(probe, anchor, worst, context));
        };
        if (!parts.trigger) {
            tellAt(events.begin);
            continue;
        }
        const FormulaTruth isTrigger = truthOf(parts.trigger, events);
        const FormulaTruth body = truthOf(parts.body, events);
        const auto isToTell = [&](EventIndex event) {
            return outcomeAt(isTrigger, event) != Outcome::Failed &&
                   outcomeAt(body, event) == worst;
        };
        EventIndex trigger =
            focus && *focus >= events.begin && *focus < events.end && isToTell(*focus)
                ? *focus
                : events.begin;
        while (trigger < events.end && !isToTell(trigger))
            ++trigger;
        if (trigger < events.end)
            tellAt(trigger);
        else
            out.lines.push_back(withoutControls(
                !claim.trigger
                    ? concat("The case has no event with a ", whole.group->name, '.')
                    : concat("The case has no ", activitiesInWords(*claim.trigger),
                             claim.trigger->condition.empty()
                                 ? ""
                                 : " with " + printClause(claim.trigger->condition[0]),
                             claim.demand == Claim::Demand::LikeEachEarlier
                                 ? " after " + activitiesInWords(*claim.other)
                                 : "",
                             result.analysis->period.empty() ? "" : " in the period", '.')));
    }
}

} // namespace dltl::core
