#include "rules/sentence/parser.h"

#include "base/limits.h"
#include "base/text.h"
#include "rules/sentence/clause_reader.h"

#include <cmath>

namespace dltl::core {
namespace {

using Asks = Claim::Demand;

constexpr std::string_view quantifiers = "every|each|all|no";
constexpr std::string_view caseWords = "case|cases|trace|traces";
constexpr std::string_view hasWords = "has|have|contains|contain|includes|include";
constexpr std::string_view happensWords =
    "happens|happen|occurs|occur|takes place|take place|done|performed|executed|made";

/// A ban on "only one" does not ban none.
Bound boundOfOnly(const Claim& claim) {
    return claim.forbids ? Bound::Exactly : Bound::AtMost;
}

class SentenceReader : public ClauseReader {
public:
    using ClauseReader::ClauseReader;

    Sentence read() {
        while (takeScope() || takeException() || takeGroup())
            take(",|:");
        do
            sentence_.claims.push_back(readClaim());
        while (!hasOwnScope_ && takeNextClaim());
        for (std::size_t comma = 0; sees("for|per|in cases|except", comma = sees(",")) > 0;)
            if (skip(comma > 0 ? "," : ""); !takeScope() && !takeException() && !takeGroup())
                fail();
        if (!isAt(Word::Kind::End)) {
            expect(Expectation::Kind::End);
            fail();
        }
        return std::move(sentence_);
    }

private:
    /// The word may also start the name of an activity, as in `No Show`.
    bool seesNoEvent() const { return sees("no") > 0 && bareActivityAt(0) < 2 && seesEvent(1); }

    bool takeNextClaim() {
        const std::size_t mark = sees(", and|and|;|, but|but");
        return mark > 0 && (sees(quantifiers, mark) > 0 || isAt(Word::Kind::End, mark)) &&
               skip(", and|and|;|, but|but");
    }

    bool takeScope() {
        if (sees("in|for") == 0 ||
            (sees(caseWords, 1) == 0 &&
             sees("in every case|in each case|in all cases|for all cases") == 0)) {
            for (const char* phrase : {"in cases that have", "in cases that lack", "in cases with"})
                take(phrase);
            return false;
        }
        skip("in|for");
        skip("every|each|all");
        skip(caseWords);
        if (!takeFilter(sentence_.scope) && sees(",") == 0)
            fail();
        return true;
    }

    bool takeException() {
        if (!take("except in cases|except for cases|except cases"))
            return false;
        CaseFilter exception;
        do {
            if (!takeFilter(exception.excepted))
                fail();
        } while (take("and"));
        sentence_.scope.push_back(std::move(exception));
        return true;
    }

    bool takeFilter(std::vector<CaseFilter>& filters) {
        CaseFilter filter;
        const bool has = take(
            "that have|which have|that has|which has|that contain|that contains|having|containing");
        filter.lacks =
            !has &&
            take(
                "that lack|which lack|that lacks|without|that do not have|that don't have|lacking");
        if (!has && !filter.lacks && !take("with|where|whose|in which"))
            return false;
        if (seesNoEvent())
            filter.lacks = skip("no") != filter.lacks;
        if (filter.lacks || seesEvent() || (has && isAt(Word::Kind::End)))
            filter.events = readEvent();
        else
            filter.condition = readCondition();
        filters.push_back(std::move(filter));
        return true;
    }

    bool takeGroup() {
        if (!take("for each|for every|per"))
            return false;
        if (skip(caseWords))
            return true;
        Clause attribute = readAttribute();
        if (sentence_.group || sees("and") > 0)
            refuse("a rule has one 'for each'; for a second attribute, write 'with the same'",
                   attribute.span);
        sentence_.group = std::move(attribute);
        return true;
    }

    Claim readClaim() {
        Claim claim;
        claimStart_ = peek().span.begin;
        if (skip("if a case|if the case|when a case"))
            return readImplication();
        const bool isQuantified = take("every|each|all|any|all the") ||
                                  (claim.forbids = bareActivityAt(0) < 2 && take("no"));
        if (!isQuantified && sees(caseWords, sees("a|the")) == 0 &&
            !isAt(Word::Kind::Quoted, sees("a|an|the")) &&
            bareActivityAt(sees("a|an|the")) + bareActivityAt(0) == 0)
            fail();
        if (sees(caseWords, sees("a|the")) > 0)
            skip("a|the");
        if (sees("first") > 0 && isAt(Word::Kind::Quoted, 1))
            refuse("the first one is picked with a total", {peek().span.begin, peek(1).span.end},
                   concat('(', textOf(peek(1).span), " with number of ", textOf(peek(1).span),
                          " so far = 1)"));
        if (bareActivityAt(0) > 1 || !take(caseWords))
            claim.trigger = readEvent();
        else if (sentence_.claims.empty() && sees("with|where|whose|without|that|which") > 0)
            hasOwnScope_ = takeFilter(sentence_.scope);
        skip(",");
        if (claim.trigger && sees("over|above|under|below|>|<|>=|<=") > 0 &&
            isAt(Word::Kind::Number, 1))
            refuse("say which attribute is meant, as in 'with Amount > 1000'",
                   {peek().span.begin, peek().span.begin},
                   log() != nullptr && log()->attributeNamed("Amount") != nullptr
                       ? std::optional("with Amount ")
                       : std::nullopt);
        demandStart_ = peek().span.begin;
        offerDemands(claim);
        const bool forbids = claim.forbids;
        skipAuxiliaries(claim);
        isNegated_ = claim.forbids != forbids;
        claim.trigger ? readDemand(claim) : readWhole(claim);
        claim.span = since(demandStart_);
        return claim;
    }

    /// `if a case has "A", it has "B"`
    Claim readImplication() {
        Claim claim{.demand = Asks::AccompaniedBy};
        require(hasWords);
        claim.trigger = readEvent();
        skip(",");
        skip("then");
        require("it");
        skipAuxiliaries(claim);
        require(hasWords);
        claim.forbids = (seesNoEvent() && skip("no")) != claim.forbids;
        claim.other = readEvent();
        claim.span = claim.other->span;
        skip("too|as well");
        return claim;
    }

    void offerDemands(const Claim& claim) {
        if (claim.trigger && sees("is") == 0)
            for (const char* phrase :
                 {"is followed by", "is preceded by", "is directly followed by",
                  "is directly preceded by", "is accompanied by"})
                expect(Expectation::Kind::Words, phrase);
    }

    /// "must always be", "is never": all that they add is a negation.
    void skipAuxiliaries(Claim& claim) {
        for (;;) {
            hasVerb_ = hasVerb_ || sees("is|are|be|isn't|aren't") > 0;
            if (skip("not|never|cannot|can't|mustn't|shouldn't|doesn't|don't|isn't|aren't|may "
                     "not|may never|can not|can never")) {
                claim.forbids = !claim.forbids;
                if (sees("have to|need to|always|necessarily") > 0)
                    refuse("this allows something, and a rule must ask for or forbid something",
                           {demandStart_, peek().span.end});
            } else if (!skip("is|are|be|gets|must|should|shall|will|has to|have to|needs to|need "
                             "to|does|do|always|ever|also|eventually") &&
                       !(claim.forbids && skip("may|can")) &&
                       !(sees(happensWords,
                              sees("only|may only|can only|may only be|can only be")) > 0 &&
                         skip("only|may only|can only|may only be|can only be"))) {
                return;
            }
        }
    }

    void readDemand(Claim& claim) {
        const bool hasVerb = std::exchange(hasVerb_, false);
        const auto ask = [&](std::string_view phrases, bool afterVerb) {
            return hasVerb == afterVerb || claim.isDirect ? take(phrases) : skip(phrases);
        };
        claim.isDirect = ask("directly|immediately", true);
        if (const bool isLater = ask("followed by", true); isLater || ask("preceded by", true)) {
            claim.demand = isLater ? Asks::FollowedBy : Asks::PrecededBy;
            claim.isOwn = take("its own|their own|a separate");
            return readPartner(claim);
        }
        if (claim.isDirect)
            fail();
        if (ask("accompanied by", true)) {
            claim.demand = Asks::AccompaniedBy;
            readPartner(claim);
        } else if (ask("has|have", false)) {
            readOwnCondition(claim);
        } else if (ask("lasts|last|takes|take", false) && sees("place") == 0) {
            readLength(claim);
        } else if (ask("overlaps another|overlap another|overlaps with another|overlap with "
                       "another|overlap each other",
                       false) ||
                   skip("overlaps|overlap|overlaps with|overlap with")) {
            claim.demand = Asks::Overlaps;
            if (seesEvent() && !skip("event"))
                claim.other = readEvent();
        } else if (skip("place") || ask(happensWords, false) ||
                   sees("on|in|during|outside|within|between") > 0) {
            readOccasion(claim);
        } else {
            fail();
        }
    }

    void readPartner(Claim& claim) {
        const std::size_t verbEnd = since(demandStart_).end;
        if (isAt(Word::Kind::Number) && isAt(Word::Kind::Quoted, 1)) {
            const bool canCount =
                claim.demand == Asks::PrecededBy && !claim.isDirect && !claim.isOwn && !isNegated_;
            refuse("partners are counted with a total, as in 'has number of \"A\" so far >= 2'",
                   {demandStart_, peek(1).span.end},
                   canCount ? std::optional(concat("has number of ", textOf(peek(1).span),
                                                   " so far >= ", peek().text))
                            : std::nullopt);
        }
        const bool isLater = claim.demand == Asks::FollowedBy;
        const bool isEarlier = claim.demand == Asks::PrecededBy;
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
            } else if (!claim.second && claim.demand != Asks::AccompaniedBy &&
                       take(claim.demand == Asks::FollowedBy ? "before|before the next"
                                                             : "since|since the last|before")) {
                claim.second = readEvent();
            } else {
                goesOn = false;
            }
        }
    }

    /// `demand` says which way the span goes, and so what "no later than" means.
    bool takeTiming(Timing& timing, Asks demand) {
        const std::size_t begin = peek().span.begin;
        const bool isEarlier = demand == Asks::PrecededBy;
        const bool hasLeast = isEarlier || demand == Asks::FollowedBy;
        const std::string_view nearer =
            demand == Asks::AccompaniedBy ? ""
            : isEarlier ? "within the last|within the previous|within the past|in the last|in the "
                          "previous|no sooner than|no earlier than"
                        : "within the next|no later than";
        if (skip("on the same day|the same day|within the same day")) {
            timing.most = {0, TimeUnit::Days};
        } else if (skip(nearer) ||
                   take("within|within at most|in at most|in no more than|after at most") ||
                   (seesSpan(sees("in|at most")) && skip("in|at most"))) {
            timing.most = readSpan();
        } else if (hasLeast &&
                   (take("after at least") ||
                    skip(isEarlier ? "no later than" : "no sooner than|no earlier than") ||
                    (seesSpan(2) && skip("at least")))) {
            timing.least = readSpan();
        } else if (skip("between")) {
            const std::size_t first = peek().span.begin;
            const double count = readNumber();
            const std::optional<TimeUnit> unit = takeUnit();
            require("and");
            timing.most = readSpan();
            timing.least = checked({count, unit.value_or(timing.most->unit)}, first);
            if (timing.least->unit == timing.most->unit && count > timing.most->count)
                refuse("the shorter span comes first", since(first));
        }
        timing.span = since(begin);
        return !timing.empty();
    }

    void readOwnCondition(Claim& claim) {
        if (seesEvent())
            refuse(
                "an event has attributes; for another event in its case, write 'is accompanied by'",
                since(demandStart_), isNegated_ ? "is not accompanied by" : "is accompanied by");
        claim.demand = Asks::Meets;
        claim.condition = readCondition();
        const Clause::Kind kind = claim.condition.kind;
        if (kind != Clause::Kind::Same && kind != Clause::Kind::Different)
            return;
        require(
            kind == Clause::Kind::Same
                ? "as each earlier|as every earlier|as any earlier|as the earlier|as each previous"
                : "than each earlier|from each earlier|than every earlier|than any earlier|from "
                  "any earlier|than the earlier|than each previous");
        claim.demand = Asks::LikeEachEarlier;
        claim.other = readEvent();
        if (claim.forbids)
            refuse(
                "this could mean some earlier event or all of them; say it with 'is preceded by'",
                since(demandStart_),
                concat(isNegated_ ? "is not preceded by " : "is preceded by ",
                       textOf(claim.other->span), " with ", textOf(claim.condition.span)));
    }

    void readLength(Claim& claim) {
        const std::optional<Bound> bound = takeBound();
        if (!bound)
            fail();
        claim.demand = Asks::Lasts;
        claim.bound = *bound;
        claim.length = readSpan();
    }

    void readOccasion(Claim& claim) {
        const bool isOnly = skip("only");
        const bool isOutside =
            !isOnly && skip("outside working hours|outside of working hours|outside business "
                            "hours|outside office hours|after hours");
        const bool isDayOff =
            !isOnly && !isOutside && skip("on a non - working day|on non - working days");
        claim.forbids = claim.forbids != (isOutside || isDayOff);
        if (isDayOff || take("on a working day|on working days|on a business day|on business "
                             "days|on a workday|on workdays")) {
            claim.demand = Asks::OnWorkingDay;
        } else if (isOutside || take("in working hours|during working hours|within working "
                                     "hours|in business hours|during business hours|within "
                                     "business hours|in office hours|during office hours")) {
            claim.demand = Asks::InWorkingHours;
        } else if (take("between")) {
            claim.demand = Asks::InWorkingHours;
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

    std::pair<std::string, std::string> readHours() {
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

    void readWhole(Claim& claim) {
        hasVerb_ = false;
        if (take(hasWords)) {
            readHas(claim);
        } else if (skip("lacks|lack")) {
            claim.forbids = !claim.forbids;
            claim.other = readEvent();
        } else if (const bool starts =
                       take("starts with|start with|begins with|begin with|started with");
                   starts || take("ends with|end with|finishes with|finish with|ends in|end in")) {
            claim.demand = starts ? Asks::StartsWith : Asks::EndsWith;
            claim.other = readEvent();
            takeTimingFromStart(claim);
        } else if (take("lasts|last|takes|take")) {
            readLength(claim);
        } else {
            fail();
        }
    }

    void readHas(Claim& claim) {
        if (seesNoEvent())
            claim.forbids = skip("no") != claim.forbids;
        if (expect(Expectation::Kind::Activity); take("both")) {
            claim.demand = Asks::HasBoth;
            claim.other = readEvent();
            require("and");
            claim.second = readEvent();
        } else if (seesEvent(sees("either"))) {
            claim.other = readEvent();
            if (claim.other->activities.size() == 2 && take("but not both|, but not both"))
                claim.demand = Asks::HasEither;
            else if (sees("and") > 0 && seesEvent(1))
                refuse("for two events, write 'has both'",
                       {claim.other->span.begin, claim.other->span.begin}, "both ");
            else
                takeTimes(claim);
            takeTimingFromStart(claim);
        } else if (const std::size_t begin = peek().span.begin;
                   const std::optional<Bound> bound =
                       sees("only one") > 0 && skip("only")                   ? boundOfOnly(claim)
                       : sees("at|exactly|more|less|fewer|no more|up to") > 0 ? takeBound()
                                                                              : std::nullopt) {
            setCount(claim, *bound, readNumber(), begin);
            claim.other = readEvent();
            takeTimingFromStart(claim);
        } else {
            claim.demand = Asks::Meets;
            claim.condition = readCondition();
        }
    }

    void takeTimes(Claim& claim) {
        const std::size_t begin = peek().span.begin;
        const std::optional<Bound> bound = skip("only") ? boundOfOnly(claim) : takeBound();
        if (!bound) {
            if (sees("once|twice") > 0 || sees("times|time", 1) > 0)
                refuse("a count needs 'at most', 'at least' or 'exactly'", {begin, begin},
                       claim.forbids ? "at least " : "exactly ");
            return;
        }
        const double count = skip("once") ? 1 : skip("twice") ? 2 : 0;
        setCount(claim, *bound, count > 0 ? count : readNumber(), begin);
        if (count == 0)
            require("times|time");
    }

    void setCount(Claim& claim, Bound bound, double count, std::size_t begin) const {
        count += bound == Bound::MoreThan ? 1 : bound == Bound::LessThan ? -1 : 0;
        if (count < 0 || count != std::floor(count) || count > static_cast<double>(limits::events))
            refuse(concat("a count is a whole number from 0 to ", grouped(limits::events)),
                   since(begin));
        claim.bound = bound == Bound::MoreThan   ? Bound::AtLeast
                      : bound == Bound::LessThan ? Bound::AtMost
                                                 : bound;
        claim.count = static_cast<std::size_t>(count);
    }

    void takeTimingFromStart(Claim& claim) {
        if (!takeTiming(claim.timing, claim.demand))
            return;
        // "at most 3 times within 1 hour" could as well mean any hour.
        if (!take(claim.timing.least ? "after its start|after the start"
                                     : "of its start|of the start|from the start|from its "
                                       "start|after its start|after the start"))
            fail();
    }

    Sentence sentence_;
    bool hasOwnScope_ = false; ///< `every case with ...`, which would pass to any later claim.

    // Of the claim that is being read.
    std::size_t claimStart_ = 0;
    std::size_t demandStart_ = 0;
    bool hasVerb_ = false; ///< A form of "to be" stands before it.
    bool isNegated_ = false;
};

} // namespace

SentenceAttempt attemptSentence(std::string_view text, const EventLog* log) {
    SentenceAttempt attempt;
    std::optional<SentenceReader> reader;
    try {
        attempt.sentence = reader.emplace(text, log).read();
    } catch (const Failure& failure) {
        attempt.fault = failure.diagnostic();
    }
    if (reader) {
        attempt.furthest = reader->furthest();
        attempt.expected = reader->expected();
    }
    return attempt;
}

} // namespace dltl::core
