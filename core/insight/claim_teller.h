// What the reasons for claims on triggers and for claims on the case share.
#pragma once

#include "insight/explanation.h"
#include "insight/time_words.h"
#include "rules/sentence/translation.h"

namespace dltl::core {

/// Tells one claim of one case.
class ClaimTeller {
public:
    ClaimTeller(const Result& result, std::size_t claim, Checker& checker, Job& job,
                Explanation& out);

    /// In trigger_reasons.cpp. `outcome` is the trigger's.
    void tellTrigger(EventIndex trigger, Outcome outcome);
    /// In case_reasons.cpp. `anchor` is the event at which totals are read.
    void tellCase(EventIndex anchor, Outcome outcome);

private:
    /// The events that a search passes, the nearest first, and the one that ends it.
    struct Side {
        std::vector<EventIndex> events;
        std::optional<EventIndex> blocker;
        bool looksAhead = true;
    };

    /// `kind` tells this step from those of other explanations.
    void say(std::string_view kind, const std::string& line);
    /// Of these, where the part is true with the anchor bound; or where it may be. Null is true.
    std::vector<EventIndex> where(const FormulaPtr& part, const std::vector<EventIndex>& among,
                                  bool mayBe = false) const;
    std::string nameOf(EventIndex event) const;
    std::optional<Moment> timeAt(EventIndex event) const;
    /// "Pay came on Saturday 24 May"
    std::string came(EventIndex event);
    /// "its Amount is 70, and ...". `other` is the event that the conditions were tried on, if not
    /// the anchor.
    std::string valuesOf(const std::vector<ShownValue>& values,
                         std::optional<EventIndex> other = std::nullopt) const;
    std::string totalText(const ShownValue& total, EventIndex event) const;
    std::string whyWaiting(std::optional<Moment> from, const std::optional<TimeSpan>& limit) const;
    /// For a length that `lasts` bounds: "12 days, which is 2 days too long".
    std::string lengthText(Moment begin, Moment end, bool isMet) const;
    bool isMet(Outcome outcome) const {
        return outcome == (claim_.forbids ? Outcome::Failed : Outcome::Passed);
    }

    /// Of the condition that the trigger must meet.
    Clause unmetPart() const;
    Side sideOf(bool looksAhead) const;
    std::string distanceTo(EventIndex partner, bool looksAhead) const;
    void tellPartner(Outcome outcome);
    bool tellDoubt(const std::vector<Side>& sides);
    bool tellNearMiss(const Side& side);
    void tellAbsence(const std::vector<Side>& sides, Outcome outcome);
    void tellEachEarlier(Outcome outcome);
    void tellOccasion(Outcome outcome);

    void tellCount(const std::vector<EventIndex>& events);
    void tellEnd(const std::vector<EventIndex>& events);
    void tellCaseLength(const std::vector<EventIndex>& events, Outcome outcome);

    const Result& result_;
    const SentenceParts& whole_;
    const Claim& claim_;
    const ClaimParts& parts_;
    const EventLog& log_;
    Checker& checker_;
    Job& job_;
    Explanation& out_;
    std::optional<TimeWords> times_; ///< Nothing if the log has none.
    EventIndex anchor_ = 0;          ///< The trigger, or the case's first event.
    std::vector<EventIndex> group_;  ///< Of the anchor.
};

/// "The rule asks that Amount <= 5000."
std::string ruleOn(const Clause& condition, bool forbids);
/// With a capital and a full stop.
std::string asSentence(std::string text);

} // namespace dltl::core
