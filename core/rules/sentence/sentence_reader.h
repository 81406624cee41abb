// The grammar of a whole sentence: its scope, its group and its claims.
#pragma once

#include "rules/sentence/clause_reader.h"

namespace dltl::core {

class SentenceReader : public ClauseReader {
public:
    using ClauseReader::ClauseReader;

    Sentence read();

private:
    using Demand = Claim::Demand;

    static constexpr std::string_view hasWords = "has|have|contains|contain|includes|include";
    static constexpr std::string_view happensWords =
        "happens|happen|occurs|occur|takes place|take place|done|performed|executed|made";

    /// "only one" means at most one. Under `no` it means exactly one, so that none is allowed.
    static Bound boundOfOnly(const Claim& claim) {
        return claim.forbids ? Bound::Exactly : Bound::AtMost;
    }

    /// The word may also start the name of an activity, as in `No Show`.
    bool seesNoEvent() const;
    bool takeNextClaim();
    bool takeScope();
    bool takeException();
    bool takeFilter(std::vector<CaseFilter>& filters);
    bool takeGroup();
    Claim readClaim();
    /// `if a case has "A", it has "B"`
    Claim readImplication();
    void offerDemands(const Claim& claim);
    /// "must always be", "is never": all that they add is a negation.
    void skipAuxiliaries(Claim& claim);
    /// `demand` says which way the span goes, and so what "no later than" means.
    bool takeTiming(Timing& timing, Demand demand);
    void readLength(Claim& claim);

    // In trigger_reader.cpp.
    void readDemandOfTrigger(Claim& claim);
    void readPartner(Claim& claim);
    void readOwnCondition(Claim& claim);
    void readOccurrence(Claim& claim);
    std::pair<std::string, std::string> readHours();

    // In case_reader.cpp.
    void readDemandOfCase(Claim& claim);
    void readHas(Claim& claim);
    void takeTimes(Claim& claim);
    void setCount(Claim& claim, Bound bound, double count, std::size_t begin) const;
    void takeTimingFromStart(Claim& claim);

    Sentence sentence_;
    bool hasOwnScope_ = false; ///< `every case with ...`, which would pass to any later claim.

    // Of the claim that is being read.
    std::size_t claimStart_ = 0;
    std::size_t demandStart_ = 0;
    bool hasVerb_ = false; ///< A form of "to be" stands before it.
    bool isNegated_ = false;
};

} // namespace dltl::core
