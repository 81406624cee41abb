// Runs statements on one log or model, and remembers their results.
#pragma once

#include "base/output_files.h"
#include "console/reply.h"
#include "console/shell.h"
#include "console/statement.h"
#include "workspace/workspace.h"

#include <map>
#include <set>
#include <utility>

namespace dltl::core {

struct Command;

struct SessionOptions {
    std::string outputDirectory; ///< For saved results; empty for beside the log.
    /// Refuses `@` lines, whatever would run Python, and to replace a file.
    bool isSafe = false;
    Detail detail = Detail::Truth;
    bool reportsOnGraph = true;
    ShellOptions shell;
    std::string amountColumn; ///< The money at stake; empty for none.
};

class Session {
public:
    /// Without a graph, that beside the log is taken.
    explicit Session(Analysis analysis, SessionOptions options = {});

    /// Runs one statement. Errors and cancellation are replies too: nothing ends the session but
    /// `_BYE`.
    void execute(const Statement& statement, Job& job, const ReplySink& sink);
    /// The same for a rule, whose text is never a command. Without a place, errors name the rule.
    void check(const Rule& rule, Job& job, const ReplySink& sink, const Place& place = {});
    /// Makes `check` quicker for these rules, by working out what it can side by side. Their
    /// results may then come compacted.
    void checkAhead(std::vector<Rule> rules, Job& job);
    /// Like `check`, for a file of propositions, as `_LOAD` would.
    void load(const PropositionFile& file, Job& job, const ReplySink& sink);
    /// Says what the graph holds, once, if it has loaded. Each check does this too.
    void reportOnGraph(const ReplySink& sink);

    /// Statements change it, by defining a macro, setting the scope or loading a file.
    const AnalysisPtr& analysis() const { return analysis_; }
    /// On the same log.
    void setAnalysis(AnalysisPtr analysis) { analysis_ = std::move(analysis); }
    void setDetail(Detail detail) { options_.detail = detail; }
    void setAmountColumn(std::string name) { options_.amountColumn = std::move(name); }
    Evaluator& evaluator() { return evaluator_; }

    /// Takes a result on the same log as that of the last formula.
    void record(const Result& result);
    /// Those with outcomes, compacted.
    const std::vector<ResultPtr>& results() const { return results_; }
    /// Whether an error may have left a rule unchecked, or checked otherwise than was meant.
    bool hasUncheckedRule() const { return hasUncheckedRule_; }

    bool hasEnded() const { return hasEnded_; }
    /// The same, for a session that may go on, as when the user decides not to close the window.
    bool takeEnd() { return std::exchange(hasEnded_, false); }

private:
    /// The statement being run, and where its replies go.
    struct Request {
        const Statement& statement;
        Job& job;
        const ReplySink& reply;
        bool bearsOnVerdicts = true;
        std::set<std::string> warningsGiven; ///< A macro sweep gives each warning once.
    };

    void guarded(Request request, const std::function<void(Request&)>& run);
    /// The diagnostic's span points into `source`.
    void report(Diagnostic diagnostic, Request& request, std::string_view source = {});
    /// For one whose span points into `arguments`, with which the statement ends.
    void reportInArguments(Diagnostic diagnostic, Request& request, std::string_view arguments);

    void checkRule(const Rule& rule, Request& request, bool showsFormula = false);
    void deliver(const CheckedRule& checked, Request& request);
    void runCommand(const Command& command, std::string_view arguments, Request& request);
    void defineMacro(const MacroDefinition& definition, Request& request);
    void applySetting(std::string_view line, Request& request);
    void loadModule(const PropositionFile& file, Request& request);
    void setScope(std::string_view formula, Request& request);
    void checkConstraint(std::string_view text, Request& request);

    // In session_questions.cpp.
    TraceList listTraces(const Command& command, Request& request);
    Reply askAboutLast(const Command& command, std::string_view arguments, Request& request);
    Difference compareLastTwo(Request& request);
    void askTheMap(std::string_view formula, Request& request);
    FilesWritten exportTraces(std::string_view arguments, Request& request);
    void warnOfEarlierScope(Request& request);

    const EventLog& log() const { return *analysis_->log; }
    std::string outputStem() const;
    ExistingFile existingFile() const {
        return options_.isSafe ? ExistingFile::Refuse : ExistingFile::Replace;
    }

    AnalysisPtr analysis_;
    SessionOptions options_;
    Evaluator evaluator_;
    std::map<std::pair<RuleKind, std::string>, ResultPtr> ahead_; ///< By the rule's text.
    std::vector<ResultPtr> results_;
    bool lastFormulaHasResult_ = false;
    bool hasNewSetting_ = false; ///< Since the last result.
    bool hasUncheckedRule_ = false;
    bool hasNotedRuns_ = false;
    bool hasEnded_ = false;
};

} // namespace dltl::core
