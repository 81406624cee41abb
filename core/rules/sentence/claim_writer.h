// Writes one claim of a sentence in DLTL.
#pragma once

#include "formula/shapes.h"
#include "rules/sentence/translation.h"

namespace dltl::core {

inline FormulaPtr under(Op op, const FormulaPtr& operand) {
    return applied(op, {operand});
}
inline FormulaPtr allOf(const std::vector<FormulaPtr>& operands) {
    return junction(Op::And, operands);
}
inline FormulaPtr anyOf(const std::vector<FormulaPtr>& operands) {
    return junction(Op::Or, operands);
}

class ClaimWriter {
public:
    ClaimWriter(const Claim& claim, const SentenceParts& whole, const RuleContext& context,
                LogNames& names, ClauseWriter& writer)
        : claim_(claim), whole_(whole), closing_(context.closing), names_(names), writer_(writer),
          log_(names.log()), subject_{.variable = "x", .group = whole.group} {}

    ClaimParts write() && {
        claim_.trigger ? writeForTriggers() : writeForCase();
        return std::move(parts_);
    }

private:
    using Demand = Claim::Demand;

    static FormulaPtr negationOf(const FormulaPtr& formula);
    /// A test of a length against its bound, from those of "at most" and "at least".
    static FormulaPtr bounded(Bound bound, const std::function<FormulaPtr(bool isWithin)>& test);
    std::string timeOf(const std::string& variable,
                       std::string_view purpose = "a time limit") const;
    Awaited awaited() const;
    FormulaPtr inGroup(const FormulaPtr& formula) const;
    Subject partnerFor(const EventPattern& events, std::string variable = "y");
    FormulaPtr eventsOf(const EventPattern& events, const Subject& subject);
    FormulaPtr timingBetween(const std::string& earlier, const std::string& later) const;
    FormulaPtr timingTo(const std::string& partner, bool looksAhead) const;
    std::string startOf(const std::string& variable) const;
    /// The nearest execution, from here on, is `wanted`.
    FormulaPtr nearest(const FormulaPtr& wanted, bool looksAhead) const;

    // In trigger_claims.cpp.
    void writeForTriggers();
    /// `event` means those that have a start.
    void keepToIntervals(Subject& subject) const;
    void noteDemands(const Clause& condition);
    FormulaPtr demandOfTrigger();
    FormulaPtr partnered(bool looksAhead);
    FormulaPtr ownPartner(bool looksAhead);
    FormulaPtr likeEachEarlier(const Subject& partner);
    FormulaPtr overlap();

    // In case_claims.cpp.
    void writeForCase();
    /// The case answers for each group that it has an event in.
    void writeForGroups();
    /// Its time is measured from z, the first event.
    FormulaPtr sought(const EventPattern& events);
    FormulaPtr atLeast(std::size_t count);
    FormulaPtr manyTimes(std::size_t count);
    FormulaPtr demandOfCase();
    /// From the case's earliest start or time, up to `end`.
    FormulaPtr lengthUpTo(const std::string& end, bool isWithin) const;
    /// An open case lasts until the as-of time, and may go on.
    FormulaPtr lengthOfCase();

    const Claim& claim_;
    const SentenceParts& whole_;
    const std::vector<std::string>& closing_;
    LogNames& names_;
    ClauseWriter& writer_;
    const EventLog& log_;
    Subject subject_;
    FormulaPtr trigger_;
    bool mayBeItself_ = false; ///< The trigger could pass for its own partner.
    ClaimParts parts_;
};

} // namespace dltl::core
