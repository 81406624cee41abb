// The grammar of demands on each trigger.
#include "base/text.h"
#include "rules/sentence/sentence_reader.h"

#include <utility>

namespace dltl::core {

void SentenceReader::readDemandOfTrigger(Claim& claim) {
    const bool hasVerb = std::exchange(hasVerb_, false);
    const auto ask = [&](std::string_view phrases, bool afterVerb) {
        return hasVerb == afterVerb || claim.isDirect ? take(phrases) : skip(phrases);
    };
    claim.isDirect = ask("directly|immediately", true);
    if (const bool isLater = ask("followed by", true); isLater || ask("preceded by", true)) {
        claim.demand = isLater ? Demand::FollowedBy : Demand::PrecededBy;
        claim.isOwn = take("its own|their own|a separate");
        return readPartner(claim);
    }
    if (claim.isDirect)
        fail();
    if (ask("accompanied by", true)) {
        claim.demand = Demand::AccompaniedBy;
        readPartner(claim);
    } else if (ask("has|have", false)) {
        readOwnCondition(claim);
    } else if (ask("lasts|last|takes|take", false) && sees("place") == 0) {
        readLength(claim);
    } else if (ask("overlaps another|overlap another|overlaps with another|overlap with "
                   "another|overlap each other",
                   false) ||
               skip("overlaps|overlap|overlaps with|overlap with")) {
        claim.demand = Demand::Overlaps;
        if (seesEvent() && !skip("event"))
            claim.other = readEvent();
    } else if (skip("place") || ask(happensWords, false) ||
               sees("on|in|during|outside|within|between") > 0) {
        readOccurrence(claim);
    } else {
        fail();
    }
}

void SentenceReader::readPartner(Claim& claim) {
    const std::size_t verbEnd = since(demandStart_).end;
    if (isAt(Word::Kind::Number) && isAt(Word::Kind::Quoted, 1)) {
        const bool canCount =
            claim.demand == Demand::PrecededBy && !claim.isDirect && !claim.isOwn && !isNegated_;
        refuse("partners are counted with a total, as in 'has number of \"A\" so far >= 2'",
               {demandStart_, peek(1).span.end},
               canCount ? std::optional(concat("has number of ", textOf(peek(1).span),
                                               " so far >= ", peek().text))
                        : std::nullopt);
    }
    const bool isLater = claim.demand == Demand::FollowedBy;
    const bool isEarlier = claim.demand == Demand::PrecededBy;
    skip(isLater ? "a later" : isEarlier ? "an earlier|a previous" : "");
    const bool isBoth = skip("both");
    claim.other = readEvent();
    if (isBoth || (sees("and") > 0 && seesEvent(1)))
        refuse("a claim has one partner; for two, join two claims with ', and'",
               {verbEnd, peek().span.end},
               claim.forbids || sees("and") == 0
                   ? std::nullopt
                   : std::optional(concat(' ', textOf(claim.other->span), ", and ",
                                          textOf({claimStart_, verbEnd}))));
    for (bool goesOn = true; goesOn;) {
        if (const bool isPlain = sees("within|after at least|between") > 0;
            claim.timing.empty() && takeTiming(claim.timing, claim.demand)) {
            if (!isPlain && sees("before|after|since") > 0 && seesEvent(1))
                refuse("a span counts from the trigger; to count from this event, make it the "
                       "trigger",
                       {claim.timing.span.begin, peek(1).span.end});
            if (!skip("apart|of it|of each other") &&
                !skip(isLater     ? "later|afterwards|after it"
                      : isEarlier ? "earlier|beforehand|before it"
                                  : "") &&
                isAt(Word::Kind::End, 1))
                skip(isLater ? "after" : isEarlier ? "before" : "");
            if (!claim.second && sees("with|by") > 0)
                readConditionOf(*claim.other);
        } else if (!claim.second && claim.demand != Demand::AccompaniedBy &&
                   take(claim.demand == Demand::FollowedBy ? "before|before the next"
                                                           : "since|since the last|before")) {
            claim.second = readEvent();
        } else {
            goesOn = false;
        }
    }
}

void SentenceReader::readOwnCondition(Claim& claim) {
    if (seesEvent())
        refuse("an event has attributes; for another event in its case, write 'is accompanied by'",
               since(demandStart_), isNegated_ ? "is not accompanied by" : "is accompanied by");
    claim.demand = Demand::Meets;
    claim.condition = readCondition();
    const Clause::Kind kind = claim.condition.kind;
    if (kind != Clause::Kind::Same && kind != Clause::Kind::Different)
        return;
    require(kind == Clause::Kind::Same
                ? "as each earlier|as every earlier|as any earlier|as the earlier|as each previous"
                : "than each earlier|from each earlier|than every earlier|than any earlier|from "
                  "any earlier|than the earlier|than each previous");
    claim.demand = Demand::LikeEachEarlier;
    claim.other = readEvent();
    if (claim.forbids)
        refuse("this could mean some earlier event or all of them; say it with 'is preceded by'",
               since(demandStart_),
               concat(isNegated_ ? "is not preceded by " : "is preceded by ",
                      textOf(claim.other->span), " with ", textOf(claim.condition.span)));
}

void SentenceReader::readOccurrence(Claim& claim) {
    const bool isOnly = skip("only");
    const bool isOutside =
        !isOnly && skip("outside working hours|outside of working hours|outside business "
                        "hours|outside office hours|after hours");
    const bool isDayOff =
        !isOnly && !isOutside && skip("on a non - working day|on non - working days");
    claim.forbids = claim.forbids != (isOutside || isDayOff);
    if (isDayOff || take("on a working day|on working days|on a business day|on business "
                         "days|on a workday|on workdays")) {
        claim.demand = Demand::OnWorkingDay;
    } else if (isOutside || take("in working hours|during working hours|within working "
                                 "hours|in business hours|during business hours|within "
                                 "business hours|in office hours|during office hours")) {
        claim.demand = Demand::InWorkingHours;
    } else if (take("between")) {
        claim.demand = Demand::InWorkingHours;
        claim.hours = readHours();
    } else if (const std::size_t begin = peek().span.begin;
               sees("before|after|on|by") > 0 && isAt(Word::Kind::Date, 1)) {
        refuse("a date is compared with the event's time", {demandStart_, peek().span.end},
               concat(isNegated_ ? "does not have time " : "has time ",
                      sees("by") > 0   ? "<="
                      : sees("on") > 0 ? "="
                                       : textOf({begin, peek().span.end})));
    } else if (sees("by") > 0 && isAt(Word::Kind::Quoted, 1)) {
        refuse("who did it is the event's resource", {demandStart_, peek().span.end},
               isNegated_ ? "does not have resource =" : "has resource =");
    } else if (isOnly && skip("once")) { // `"Pay" happens only once` is about the case.
        claim = {.forbids = claim.forbids,
                 .other = std::move(claim.trigger),
                 .bound = boundOfOnly(claim)};
        skip("per case|in a case|in each case");
    } else if (isAt(Word::Kind::End) ? claim.forbids
                                     : sees("at|exactly|more|less|fewer|no more|twice") > 0) {
        claim = {.forbids = claim.forbids, .other = std::move(claim.trigger)};
        takeTimes(claim);
        skip("per case|in a case|in each case|in any case|in every case");
    } else {
        fail();
    }
}

std::pair<std::string, std::string> SentenceReader::readHours() {
    const auto readClock = [this] {
        if (expect(Expectation::Kind::Clock); !isAt(Word::Kind::Clock))
            fail();
        const std::string& typed = next().text;
        return typed[1] == ':' ? '0' + typed : typed;
    };
    const std::size_t begin = peek().span.begin;
    const std::string first = readClock();
    require("and");
    const std::string last = readClock();
    if (first == last || first == "24:00")
        refuse("these hours have no length", since(begin));
    if (last < first && first < "13:00" && last != "00:00")
        refuse("this may be in the afternoon or at night; write the afternoon as 17:00",
               since(begin));
    return {first, last};
}

} // namespace dltl::core
