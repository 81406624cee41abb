// Puts a diagnosis into the words of its sentence, with the log's values.
#pragma once

#include "insight/diagnosis.h"
#include "insight/explanation.h"

namespace dltl::core {

enum class Wording : std::uint8_t {
    Lines,
    /// Adds to the last line, and leaves out the trigger, the links and the shape.
    OneSentence,
};

/// Tells one claim of one trigger or case.
class ClaimTeller {
public:
    /// The context must have the probe's totals.
    ClaimTeller(const ClaimProbe& probe, Wording wording, Context& context, Explanation& out);

    /// `anchor` and `outcome` are those of the diagnosis.
    void tell(EventIndex anchor, Outcome outcome, const Diagnosis& found);

    /// Adds words of our own, in small letters and without a full stop, to the last line.
    void remark(std::string statement);

    std::vector<double> figures; ///< The totals and counts that it has told of.

private:
    // Each statement lacks its full stop. `kind` tells a step from those of other explanations.
    /// For one that starts with words of our own, in small letters.
    void say(std::string_view kind, std::string statement);
    /// "Pay came on Saturday 24 May", and then the rest.
    void sayOf(std::string_view kind, EventIndex event, std::string_view rest);

    void add(std::string statement, bool isOurs, bool startsLine);

    bool holds(const PartTest& test, EventIndex event, bool mayBe = false) const {
        return test.holds(anchor_, event, context_, mayBe);
    }
    std::string nameOf(EventIndex event) const;
    /// "its Amount is 70, and ...". `other` is the event that the conditions were tried on, if not
    /// the anchor.
    std::string valuesOf(const std::vector<ShownValue>& values,
                         std::optional<EventIndex> other = std::nullopt,
                         const std::function<bool(const ShownValue&)>& isWanted = {});
    /// The same after a colon, unless it is empty.
    std::string valuesAfter(EventIndex other);
    std::string dueText(const Due& due, std::optional<Moment> beside) const;
    void tellWaiting(const std::optional<Due>& due);
    /// For a length that `lasts` bounds: "12 days, which is 2 days too long".
    std::string lengthText(Moment begin, Moment end, bool isMet) const;
    bool isMet(Outcome outcome) const {
        return outcome == (claim_.forbids ? Outcome::Failed : Outcome::Passed);
    }
    void tellDemandOfFormula(Outcome outcome);

    // In trigger_reasons.cpp.
    void tellTrigger(Outcome outcome, const Diagnosis& found);
    void tellValues(Outcome outcome);
    /// Of the condition that the trigger must meet.
    Clause unmetPart() const;
    std::string distanceTo(EventIndex partner, bool looksAhead) const;
    void link(EventIndex other, bool isMet);
    void tellPartner(Outcome outcome, const Diagnosis& found);
    void tellNearMiss(const Diagnosis& found);
    void tellAbsence(Outcome outcome, const Diagnosis& found);
    void tellOccasion(Outcome outcome);

    // In case_reasons.cpp.
    void tellCase(Outcome outcome, const Diagnosis& found);
    void tellValuesOfCase(EventRange events, Outcome outcome);
    void tellCount(EventRange events);
    void tellEnd(EventRange events, std::optional<EventIndex> end);
    void tellCaseLength(EventRange events, Outcome outcome);

    const ClaimProbe& probe_;
    const Claim& claim_;
    const ClaimParts& parts_;
    const Column* group_;
    const EventLog& log_;
    const std::optional<TimeWords>& times_;
    bool hasLines_;
    Context& context_;
    Explanation& out_;
    EventIndex anchor_ = 0;
};

/// "the rule asks that Amount <= 5000"
std::string ruleOn(const Clause& condition, bool forbids);

} // namespace dltl::core
