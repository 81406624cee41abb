#include "rules/sentence/sentence_reader.h"

#include "base/text.h"

namespace dltl::core {
namespace {

constexpr std::string_view quantifiers = "every|each|all|no";
constexpr std::string_view caseWords = "case|cases|trace|traces";

} // namespace

Sentence SentenceReader::read() {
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

bool SentenceReader::seesNoEvent() const {
    return sees("no") > 0 && bareActivityAt(0) < 2 && seesEvent(1);
}

bool SentenceReader::takeNextClaim() {
    const std::size_t mark = sees(", and|and|;|, but|but");
    return mark > 0 && (sees(quantifiers, mark) > 0 || isAt(Word::Kind::End, mark)) &&
           skip(", and|and|;|, but|but");
}

bool SentenceReader::takeScope() {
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

bool SentenceReader::takeException() {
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

bool SentenceReader::takeFilter(std::vector<CaseFilter>& filters) {
    CaseFilter filter;
    const bool has = take(
        "that have|which have|that has|which has|that contain|that contains|having|containing");
    filter.lacks =
        !has &&
        take("that lack|which lack|that lacks|without|that do not have|that don't have|lacking");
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

bool SentenceReader::takeGroup() {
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

Claim SentenceReader::readClaim() {
    Claim claim;
    claimStart_ = peek().span.begin;
    if (skip("if a case|if the case|when a case"))
        return readImplication();
    const bool isQuantified =
        take("every|each|all|any|all the") || (claim.forbids = bareActivityAt(0) < 2 && take("no"));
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
    claim.trigger ? readDemandOfTrigger(claim) : readDemandOfCase(claim);
    claim.span = since(demandStart_);
    return claim;
}

Claim SentenceReader::readImplication() {
    Claim claim{.demand = Demand::AccompaniedBy};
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

void SentenceReader::offerDemands(const Claim& claim) {
    if (claim.trigger && sees("is") == 0)
        for (const char* phrase : {"is followed by", "is preceded by", "is directly followed by",
                                   "is directly preceded by", "is accompanied by"})
            expect(Expectation::Kind::Words, phrase);
}

void SentenceReader::skipAuxiliaries(Claim& claim) {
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
                   !(sees(happensWords, sees("only|may only|can only|may only be|can only be")) >
                         0 &&
                     skip("only|may only|can only|may only be|can only be"))) {
            return;
        }
    }
}

bool SentenceReader::takeTiming(Timing& timing, Demand demand) {
    const std::size_t begin = peek().span.begin;
    const bool isEarlier = demand == Demand::PrecededBy;
    const bool hasLeast = isEarlier || demand == Demand::FollowedBy;
    const std::string_view nearer =
        demand == Demand::AccompaniedBy ? ""
        : isEarlier ? "within the last|within the previous|within the past|in the last|in the "
                      "previous|no sooner than|no earlier than"
                    : "within the next|no later than";
    if (skip("on the same day|the same day|within the same day")) {
        timing.most = {0, TimeUnit::Days};
    } else if (skip(nearer) ||
               take("within|within at most|in at most|in no more than|after at most") ||
               (seesSpan(sees("in|at most")) && skip("in|at most"))) {
        timing.most = readSpan();
    } else if (hasLeast && (take("after at least") ||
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

void SentenceReader::readLength(Claim& claim) {
    const std::optional<Bound> bound = takeBound();
    if (!bound)
        fail();
    claim.demand = Demand::Lasts;
    claim.bound = *bound;
    claim.length = readSpan();
}

} // namespace dltl::core
