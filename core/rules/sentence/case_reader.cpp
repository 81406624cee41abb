// The grammar of demands on the whole case.
#include "base/limits.h"
#include "base/text.h"
#include "rules/sentence/sentence_reader.h"

#include <cmath>

namespace dltl::core {

void SentenceReader::readDemandOfCase(Claim& claim) {
    hasVerb_ = false;
    if (take(hasWords)) {
        readHas(claim);
    } else if (skip("lacks|lack")) {
        claim.forbids = !claim.forbids;
        claim.other = readEvent();
    } else if (const bool starts =
                   take("starts with|start with|begins with|begin with|started with");
               starts || take("ends with|end with|finishes with|finish with|ends in|end in")) {
        claim.demand = starts ? Demand::StartsWith : Demand::EndsWith;
        claim.other = readEvent();
        takeTimingFromStart(claim);
    } else if (take("lasts|last|takes|take")) {
        readLength(claim);
    } else {
        fail();
    }
}

void SentenceReader::readHas(Claim& claim) {
    if (seesNoEvent())
        claim.forbids = skip("no") != claim.forbids;
    if (expect(Expectation::Kind::Activity); take("both")) {
        claim.demand = Demand::HasBoth;
        claim.other = readEvent();
        require("and");
        claim.second = readEvent();
    } else if (seesEvent(sees("either"))) {
        claim.other = readEvent();
        if (claim.other->activities.size() == 2 && take("but not both|, but not both"))
            claim.demand = Demand::HasEither;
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
        claim.demand = Demand::Meets;
        claim.condition = readCondition();
    }
}

void SentenceReader::takeTimes(Claim& claim) {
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

void SentenceReader::setCount(Claim& claim, Bound bound, double count, std::size_t begin) const {
    count += bound == Bound::MoreThan ? 1 : bound == Bound::LessThan ? -1 : 0;
    if (count < 0 || count != std::floor(count) || count > static_cast<double>(limits::events))
        refuse(concat("a count is a whole number from 0 to ", grouped(limits::events)),
               since(begin));
    claim.bound = bound == Bound::MoreThan   ? Bound::AtLeast
                  : bound == Bound::LessThan ? Bound::AtMost
                                             : bound;
    claim.count = static_cast<std::size_t>(count);
}

void SentenceReader::takeTimingFromStart(Claim& claim) {
    if (!takeTiming(claim.timing, claim.demand))
        return;
    // "at most 3 times within 1 hour" could as well mean any hour.
    if (!take(claim.timing.least ? "after its start|after the start"
                                 : "of its start|of the start|from the start|from its "
                                   "start|after its start|after the start"))
        fail();
}

} // namespace dltl::core
