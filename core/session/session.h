// One log, with the macros and results of the statements run on it.
#pragma once

#include "base/limits.h"
#include "session/macros.h"
#include "session/reply.h"
#include "session/results.h"
#include "session/statement.h"
#include "session/workspace.h"

#include <set>
#include <utility>

namespace dltl::core {

struct Command;
class KnowledgeGraph;
struct ProcessModel;

struct SessionOptions {
    EngineOptions engine;
    std::string outputDirectory; ///< For saved results; empty for beside the log.
    SupplierPtr supplier;        ///< Null for no Python.
    bool isSafe = false;         ///< Refuses `@` lines and whatever would run Python.
    /// What .rq files query; null for the graph beside the log.
    std::shared_ptr<const KnowledgeGraph> graph;
    bool countsActivations = false;    ///< In each result. It takes some time.
    CheckListener* listener = nullptr; ///< Must outlive the session.
    /// If there is one, formulas are checked on its runs, and the session's log is its vocabulary.
    std::shared_ptr<const ProcessModel> model;
    std::size_t mostStates = limits::searchedStates;
};

class Session {
public:
    explicit Session(std::shared_ptr<const EventLog> log, SessionOptions options = {});

    /// Runs one statement. Errors and cancellation are replies too: nothing ends the session but
    /// `_BYE`.
    void execute(const Statement& statement, Job& job, const ReplySink& reply);

    /// The same for a rule, whose text is a formula whatever it starts with. The warnings are of
    /// its making.
    void check(const Rule& rule, Job& job, const ReplySink& reply,
               const std::vector<std::string>& warnings = {});

    /// The same for a file of propositions, as `_LOAD` would.
    void load(const PropositionFile& file, Job& job, const ReplySink& reply);

    /// Never null.
    const SupplierPtr& supplier() const { return checker_.supplier(); }
    void setSupplier(SupplierPtr supplier) { checker_.setSupplier(std::move(supplier)); }
    /// For the .rq files that are loaded from now on. Its caller reports on it.
    void setGraph(std::shared_ptr<const KnowledgeGraph> graph);
    /// Says what the graph holds, once, if it has loaded. Each check does this too.
    void reportOnGraph(const ReplySink& reply);
    /// As `_SCOPE`, but without macros, and silent until a formula is checked.
    void setScope(std::string_view formula) { checker_.setScope(formula); }
    const std::string& scope() const { return checker_.scopeFormula(); }
    /// Replaces all macros. Throws a Failure if one is malformed.
    void setMacros(const std::vector<MacroDefinition>& definitions);
    /// Takes a result on the same log as that of the last formula.
    void record(const CheckResult& result);
    /// For when the last formula was checked elsewhere, and failed.
    void recordFailure() { lastFormulaHasResult_ = false; }

    bool hasEnded() const { return hasEnded_; }
    /// The same, for a session that may go on, as when the user decides not to close the window.
    bool takeEnd() { return std::exchange(hasEnded_, false); }
    const EventLog& log() const { return *log_; }
    const MacroTable& macros() const { return macros_; }
    const std::vector<RecordedResult>& results() const { return results_; }
    LogSummary summary() const;

private:
    /// The statement being run, and where its replies go.
    struct Turn {
        const Statement& statement;
        Job& job;
        const ReplySink& reply;
        bool isRule = false;
        bool isSafe = false;
        std::set<std::string> said; ///< A macro sweep gives each warning once.
        std::optional<Rule> rule;   ///< What the listener is to hear of, if the turn fails.
        std::vector<std::string> ruleWarnings;

        void say(Diagnostic diagnostic, std::string_view source = {});
        /// For one whose span points into `arguments`, with which the statement ends.
        void sayOfArguments(Diagnostic diagnostic, std::string_view arguments);
    };

    void take(Turn turn, const std::function<void(Turn&)>& act);
    void dispatch(Turn& turn);
    void checkFormulas(Turn& turn);
    void checkFormula(const Rule& rule, Turn& turn);
    void checkConstraint(std::string_view text, Turn& turn);
    void setScope(std::string_view formula, Turn& turn);
    Answer analyse(const Command& command, std::string_view arguments, Turn& turn);
    Answer compareLastTwo(Turn& turn);
    void askTheMap(std::string_view formula, Turn& turn);
    void checkOnModel(const Rule& rule, Turn& turn);
    void runCommand(const Command& command, std::string_view arguments, Turn& turn);
    void defineMacro(Macro macro, Turn& turn);
    void loadModule(const PropositionFile& file, Turn& turn);
    TraceList listTraces(const Command& command, Turn& turn) const;
    void warnOfEarlierScope(Turn& turn) const;
    FilesWritten exportTraces(std::string_view arguments, Turn& turn);
    std::string outputStem() const;

    std::shared_ptr<const EventLog> log_;
    SessionOptions options_;
    Checker checker_;
    MacroTable macros_;
    std::vector<RecordedResult> results_;
    bool lastFormulaHasResult_ = false;
    bool hasNotedRuns_ = false;
    bool hasReportedOnGraph_ = false;
    bool hasEnded_ = false;
};

} // namespace dltl::core
