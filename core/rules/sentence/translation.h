// From a sentence to its formula, for one log.
#pragma once

#include "rules/rule.h"
#include "rules/sentence/clause_writer.h"

namespace dltl::core {

/// `time <= [Due date] + 5 days`
struct Deadline {
    const Column* dates = nullptr;
    bool isOfTrigger = false; ///< Or else of the event whose time it limits.
    std::optional<TimeSpan> grace;
};

/// What the formula of one claim is made of. x stands for the trigger, and y for a partner.
struct ClaimParts {
    FormulaPtr whole;
    // These are closed, and null for a claim on the case.
    FormulaPtr trigger;
    FormulaPtr body; ///< What must hold at each event.
    // Of one event: a partner, or the event that a claim on the case is about. They may be null.
    FormulaPtr activity;
    FormulaPtr condition;
    FormulaPtr timing;
    FormulaPtr timingBack; ///< For a partner that comes earlier.
    FormulaPtr relation;   ///< To each earlier event.
    FormulaPtr second;
    FormulaPtr tie;
    /// Of a demand that the trigger meet several conditions: each of them.
    std::vector<FormulaPtr> conjuncts;
    std::vector<const Column*> same;  ///< A partner must have the trigger's value of each.
    std::optional<Deadline> deadline; ///< Of a partner, or of a trigger that must meet a condition.
    std::vector<ShownValue> values;   ///< Those of the demand.
    std::vector<ShownValue> triggerValues;
};

struct SentenceParts {
    Sentence sentence;
    const Column* group = nullptr;
    FormulaPtr skipped; ///< The events that are no executions; null if there are none.
    std::vector<ClaimParts> claims;
};

/// `text` is as for LogNames. Throws a Failure if the log cannot answer the sentence.
Translation translate(Sentence sentence, std::string_view text, const EventLog& log,
                      const RuleContext& context);

} // namespace dltl::core
