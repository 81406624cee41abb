#include "rules/sentence/printer.h"

#include "base/ranges.h"
#include "base/text.h"
#include "log/origin.h"
#include "rules/sentence/words.h"

#include <span>

namespace dltl::core {
namespace {

int bindingOf(const Clause& clause) {
    using enum Clause::Kind;
    if (clause.kind == Arithmetic)
        return clause.op <= Operator::Subtract ? 5 : 6;
    return clause.kind == Or    ? 1
           : clause.kind == And ? 2
           : clause.kind == Not ? 3
           : clause.isValue()   ? 7
                                : 4;
}

std::string partText(const Clause& part, int loosest) {
    return bindingOf(part) < loosest ? concat('(', printClause(part), ')') : printClause(part);
}

/// Where a condition of its own would swallow what follows.
std::string closedText(const EventPattern& events) {
    return events.condition.empty() ? printEvents(events) : concat('(', printEvents(events), ')');
}

std::string totalText(const Clause& total) {
    return concat(
        totalWords[static_cast<std::size_t>(total.total)],
        total.parts.empty() ? "" : ' ' + printClause(total.parts[0]),
        !total.events ? "" : concat(total.parts.empty() ? " " : " of ", closedText(*total.events)),
        total.isSoFar ? " so far" : "",
        total.length ? " in the last " + spanText(*total.length) : "");
}

std::string listText(const Clause& test, std::string_view verb) {
    return concat(printClause(test.parts[0]), verb, '(',
                  join(transformed(std::span(test.parts).subspan(1), printClause), ", "), ')');
}

std::string timingText(const Claim& claim) {
    const auto& [least, most, span] = claim.timing;
    if (least && most)
        return concat(" between ", spanText(*least), " and ", spanText(*most),
                      !claim.trigger                              ? " after its start"
                      : claim.demand == Claim::Demand::FollowedBy ? " later"
                      : claim.demand == Claim::Demand::PrecededBy ? " earlier"
                                                                  : " apart");
    return least  ? " after at least " + spanText(*least)
           : most ? concat(" within ", spanText(*most), claim.trigger ? "" : " of its start")
                  : "";
}

std::string demandText(const Claim& claim) {
    using enum Claim::Demand;
    const std::string_view bound = boundWords[static_cast<std::size_t>(claim.bound)];
    const std::string other = claim.other ? printEvents(*claim.other) : "";
    switch (claim.demand) {
    case FollowedBy:
    case PrecededBy:
    case AccompaniedBy:
        return concat(claim.isDirect ? "is directly " : "is ",
                      claim.demand == FollowedBy   ? "followed"
                      : claim.demand == PrecededBy ? "preceded"
                                                   : "accompanied",
                      claim.isOwn ? " by its own " : " by ", other, timingText(claim),
                      !claim.second ? ""
                                    : (claim.demand == FollowedBy ? " before " : " since ") +
                                          printEvents(*claim.second));
    case LikeEachEarlier:
        return concat("has ", printClause(claim.condition),
                      claim.condition.kind == Clause::Kind::Same ? " as" : " than",
                      " each earlier ", other);
    case Overlaps:
        return "overlaps " + (claim.other ? other : "another");
    case OnWorkingDay:
        return "happens on a working day";
    case InWorkingHours:
        return claim.hours
                   ? concat("happens between ", claim.hours->first, " and ", claim.hours->second)
                   : "happens in working hours";
    case Meets:
        return "has " + printClause(claim.condition);
    case Lasts:
        return concat("lasts ", bound, ' ', spanText(claim.length));
    case Has:
        return concat(
            "has ", other,
            claim.bound == Bound::AtLeast && claim.count == 1
                ? ""
                : concat(' ', bound, ' ', claim.count, claim.count == 1 ? " time" : " times"),
            timingText(claim));
    case HasBoth:
        return concat("has both ", closedText(*claim.other), " and ", printEvents(*claim.second));
    case HasEither:
        return concat("has ", other, " but not both", timingText(claim));
    default:
        return concat(claim.demand == StartsWith ? "starts with " : "ends with ", other,
                      timingText(claim));
    }
}

/// What follows "in cases".
std::string printFilter(const CaseFilter& filter) {
    if (!filter.excepted.empty())
        return join(transformed(filter.excepted, printFilter), " and ");
    return filter.events
               ? (filter.lacks ? "that lack " : "that have ") + printEvents(*filter.events)
               : "with " + printClause(filter.condition);
}

} // namespace

std::string printClause(const Clause& clause) {
    using enum Clause::Kind;
    const std::vector<Clause>& parts = clause.parts;
    const int own = bindingOf(clause);
    switch (clause.kind) {
    case And:
    case Or:
        return join(transformed(parts, [](const Clause& part) { return partText(part, 3); }),
                    clause.kind == And ? " and " : " or ");
    case Not:
        return parts[0].kind == OneOf ? listText(parts[0], " is not one of ")
                                      : "not " + partText(parts[0], own);
    case Compare:
    case Arithmetic:
        return concat(partText(parts[0], own), ' ',
                      clause.op == Operator::Equal ? "=" : symbolOf(clause.op), ' ',
                      partText(parts[1], own + 1));
    case OneOf:
        return listText(clause, " is one of ");
    case Contains:
        return concat(printClause(parts[0]), " contains ", printClause(parts[1]));
    case Same:
    case Different:
        return (clause.kind == Same ? "the same " : "a different ") + printClause(parts[0]);
    case Present:
    case Missing:
        return printClause(parts[0]) + (clause.kind == Present ? " is present" : " is missing");
    case Text:
        return quotedInSentence(clause.text);
    case Duration:
        return spanText(*clause.length);
    case Attribute: {
        const bool isStandard = std::ranges::any_of(
            roleNames, [&](const RoleNames& role) { return role.alias == clause.text; });
        return concat(attributeInSentence(clause.text, clause.isBracketed && isStandard),
                      clause.events        ? " of " + printEvents(*clause.events)
                      : clause.isOfTrigger ? " of the trigger"
                                           : "");
    }
    case Total:
        return totalText(clause);
    case Negative:
        return '-' + partText(parts[0], own);
    default:
        return clause.text;
    }
}

std::string printEvents(const EventPattern& events) {
    const auto names = transformed(events.activities, [](const ActivityName& name) {
        return quotedInSentence(name.text, name.hasWildcard);
    });
    return concat(names.empty() ? "event" : join(names, " or "),
                  events.condition.empty() ? "" : " with " + printClause(events.condition[0]));
}

std::string activitiesInWords(const EventPattern& events) {
    return events.activities.empty()
               ? "event"
               : join(transformed(events.activities, &ActivityName::text), " or ");
}

std::string printSentence(const Sentence& sentence) {
    std::string text;
    for (const CaseFilter& filter : sentence.scope)
        text += concat(filter.excepted.empty() ? "" : "except ", "in cases ", printFilter(filter),
                       ", ");
    if (sentence.group)
        text += concat("for each ", printClause(*sentence.group), ", ");
    return text +
           join(transformed(sentence.claims,
                            [](const Claim& claim) {
                                return concat(claim.forbids ? "no " : "every ",
                                              claim.trigger ? printEvents(*claim.trigger) : "case",
                                              ' ', demandText(claim));
                            }),
                ", and ");
}

} // namespace dltl::core
