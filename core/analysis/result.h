// What checking a rule found. The console, the window, the exports, the report, Python and the C++
// library all read this, and none of them works any of it out again.
#pragma once

#include "analysis/analysis.h"
#include "analysis/triggers.h"
#include "rules/rule.h"

namespace dltl::core {

struct ModelVerdict;

/// Of one formula. A rule with macros has several. It does not depend on the rule's name or notes.
struct Result {
    struct TriggerCounts {
        std::size_t all = 0;
        std::size_t violating = 0;
    };

    AnalysisPtr analysis;
    /// The formula, with its macros expanded; empty if the rule gave none.
    std::string text;
    RuleKind kind = RuleKind::Formula;
    std::string description; ///< The sentence, in its one spelling; empty for a formula.

    /// A sentence as it was typed, with its macros expanded; or a formula before it was limited to
    /// a period. A fault points into it if there is no `text`.
    std::string typed;
    std::shared_ptr<const SentenceParts> parts; ///< Of a sentence or a constraint.
    std::vector<MacroChoice> choices;
    std::string label;     ///< Those, as "?end = ship, ?n = 2".
    std::size_t index = 0; ///< Among the rule's formulas.
    std::size_t count = 1;

    // It has exactly one of these three.
    std::optional<Outcomes> outcomes;
    std::shared_ptr<const ModelVerdict> onModel;
    std::optional<Diagnostic> fault;

    std::vector<Diagnostic> warnings; ///< Their spans, like the fault's, point into `text`.
    std::set<const Column*> attributesRead;
    /// Nothing if the formula has no trigger, or they were not counted.
    std::optional<TriggerCounts> triggerCounts;
    double seconds = 0;

    // `compacted` drops these.
    FormulaPtr tree;
    std::shared_ptr<const Triggers> triggers;
    BitVector breaches; ///< See `findBreaches`. Empty unless they were asked for.

    /// What the spans of the fault and the warnings point into.
    const std::string& source() const { return text.empty() ? typed : text; }
    /// `tree`, parsed again if need be. It is without any scope that the text has.
    FormulaPtr formula() const;
    /// Of no traces if it has no outcomes.
    Tally tally() const { return outcomes ? outcomes->tally() : Tally(); }
    bool awaitsPython() const { return fault && fault->needsPython(); }
    void throwIfFailed() const;
    /// Whether it keeps SemanticDLTL's meaning.
    bool isClassic() const { return kind == RuleKind::Formula && analysis->log->isClassic(); }
    bool allowsPending() const { return !isClassic() || !analysis->activities.closing.empty(); }
    /// The most lenient one that is still false for a trace with this outcome, which is not a pass.
    Reading readingThatFails(Outcome outcome) const {
        return {outcome == Outcome::Failed, allowsPending() && outcome != Outcome::Pending};
    }
    /// The fault and then the warnings, with spans that point into the text as it was typed.
    std::vector<Diagnostic> diagnosticsIn(std::string_view shown) const;
    /// With what is known of each trace, but not of each event.
    Result compacted() const;
};

using ResultPtr = std::shared_ptr<const Result>;

ResultPtr shared(Result result);

/// A rule with one of its results.
struct CheckedRule {
    Rule rule;
    ResultPtr result;

    /// The rule's name, if it has one, with the values of its macros.
    std::string name() const;
};

/// All results of one rule, compacted.
struct RuleResults {
    /// Never empty: a rule that gives no formula has one result, which says why.
    std::vector<ResultPtr> all;
    /// The rule's macros, if each of its formulas takes one value of each of the same ones.
    std::vector<Macro> axes;

    // Over all.
    std::size_t faultCount = 0;
    std::size_t warnedCount = 0; ///< Of those that have outcomes.
    bool awaitsPython = false;
    // Those with the lowest and the highest pass rate; of no traces if none has one.
    Tally worst;
    Tally best;
    std::size_t bytes = 0;

    /// Past `limits::keptVerdictBytes`, a result keeps only its counts.
    void add(const Result& result);
};

using RuleResultsPtr = std::shared_ptr<const RuleResults>;

} // namespace dltl::core
