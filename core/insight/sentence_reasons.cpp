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
        ClaimTeller teller(result, i, checker, job, out);
        if (!parts.trigger) {
            teller.tellCase(events.begin, worst);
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
            claim.trigger ? teller.tellTrigger(trigger, worst) : teller.tellCase(trigger, worst);
        else
            out.lines.push_back(withoutControls(
                !claim.trigger ? concat("The case has no event with a ", whole.group->name, '.')
                               : concat("The case has no ", activitiesInWords(*claim.trigger),
                                        claim.trigger->condition.empty()
                                            ? ""
                                            : " with " + printClause(claim.trigger->condition[0]),
                                        claim.demand == Claim::Demand::LikeEachEarlier
                                            ? " after " + activitiesInWords(*claim.other)
                                            : "",
                                        '.')));
    }
}

} // namespace dltl::core
