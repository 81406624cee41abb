// The one place where a rule is translated, expanded and checked.
#pragma once

#include "analysis/result.h"
#include "rules/expansion.h"

namespace dltl::core {

/// Each takes more time than the one before, and includes it.
enum class Detail {
    Truth,    ///< A trace without a trigger then counts as passed.
    Triggers, ///< Tells those traces apart.
    Breaches, ///< Finds the events to blame.
};

/// It keeps what makes the next check on the same log quicker, and so serves one thread at a time.
/// What goes wrong with a rule is in its result. Each function may throw Cancelled.
class Evaluator {
public:
    /// Returns whether to go on.
    using ResultSink = std::function<bool(const ResultPtr&)>;

    /// One result for each formula that the macros make of the rule. Of many, all but the last may
    /// come compacted.
    void forEachResult(const AnalysisPtr& analysis, const Rule& rule, Detail detail, Job& job,
                       const ResultSink& sink);
    /// The same for so many results, to each of which `translated` gives its analysis and its text.
    void forEachResult(std::size_t count, const std::function<Result(std::size_t)>& translated,
                       Detail detail, Job& job, const ResultSink& sink);
    /// Just the one with that number, or else the last.
    ResultPtr evaluate(const AnalysisPtr& analysis, const Rule& rule, Detail detail, Job& job,
                       std::size_t index = 0);
    RuleResultsPtr evaluateAll(const AnalysisPtr& analysis, const Rule& rule, Job& job);
    /// On a model: the first result that is violated, else one that is undecided, else the last. It
    /// has the warnings of those before it too.
    ResultPtr evaluateUntilViolated(const AnalysisPtr& analysis, const Rule& rule, Job& job);
    /// For text in which nothing is a macro, such as that of an earlier result of this kind of
    /// rule.
    ResultPtr evaluateFormula(const AnalysisPtr& analysis, std::string text, Detail detail,
                              Job& job, RuleKind kind = RuleKind::Formula);

    /// An earlier result's formula, on the analysis as it is now.
    ResultPtr evaluateAgain(const AnalysisPtr& analysis, const Result& earlier, Detail detail,
                            Job& job);

    /// The same outcomes, with the triggers and the events to blame. Throws a Failure if those need
    /// Python that the check did not.
    Result withBreaches(Result result, Job& job);

    /// Throws a Failure whose span points into the scope.
    TraceScopePtr scope(const Analysis& analysis, Job& job);
    /// Throws a Failure if one is malformed.
    const MacroTable& macros(const Analysis& analysis);
    /// For questions about the parts of a formula. It serves until another analysis is given.
    Checker& checker(const Analysis& analysis);

private:
    ResultPtr complete(Result result, Detail detail, Job& job);
    /// The rule's formulas; or else none, and `common` has the fault.
    std::vector<Expansion> expand(const Rule& rule, Result& common, Job& job);
    Result translated(Result common, const std::vector<Expansion>& formulas, std::size_t index);
    /// Checks the first, and those like it, together if that is quicker. Returns how many it looked
    /// at.
    std::size_t sweep(std::span<Result> results, Detail detail, Job& job);
    void translateInto(Result& result, const Rule& rule);
    TraceScope scopeWhere(const std::string& formula, const BitVector& starts,
                          const Conventions& conventions, Job& job);
    TraceScopePtr narrowed(const TraceScopePtr& within, const std::string& formula,
                           const Conventions& conventions, Job& job);
    void checkOnLog(Result& result, Detail detail, Job& job);
    void useLog(const Analysis& analysis);

    std::shared_ptr<const EventLog> log_;
    EngineOptions engine_;
    Activities activities_;
    CalendarSettings calendar_;
    std::vector<std::string> accepted_; ///< By those, in this log.
    std::unique_ptr<Checker> checker_;
    TraceScopePtr scope_; ///< The last that was worked out with the checker's supplier.
    MacroTable macros_;
};

} // namespace dltl::core
