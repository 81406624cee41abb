// One run of dltl-mc: load the log, then feed statements to a session and print its replies.
#include "console.h"

#include "audit.h"
#include "base/input_file.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "common/program.h"
#include "findings/store.h"
#include "findings/summaries.h"
#include "graph/knowledge_graph.h"
#include "line_editor.h"
#include "log/export/export.h"
#include "log/import/load.h"
#include "log/pseudonyms.h"
#include "model/search/model_check.h"
#include "presenter.h"
#include "progress_bar.h"
#include "python/parquet.h"
#include "python/python.h"
#include "workspace/proposition_files.h"

#include <filesystem>
#include <fstream>
#include <iostream>

#include <unistd.h>

namespace dltl::console {
namespace {

enum ExitCode { Done = 0, StatementFailed = 3, Violation = 4 };

constexpr const char* promptText = "DLTL -> ";

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

/// Closed, and so empty, if no path was given.
std::ifstream openStatements(const std::string& path) {
    std::ifstream file;
    if (path.empty())
        return file;
    file.open(std::filesystem::path(std::u8string(path.begin(), path.end())), std::ios::binary);
    file.peek(); // A folder opens, but cannot be read.
    if (!file)
        throw core::Failure("cannot read the file: " + std::generic_category().message(errno),
                            core::Place{path});
    return file;
}

class Console {
public:
    explicit Console(const Arguments& arguments)
        : arguments_(arguments), rules_(core::isRulesFile(arguments.rulesFile)
                                            ? core::readRulesFile(arguments.rulesFile, job_)
                                            : core::RulesFile()),
          workspace_(workspaceOf(arguments, rules_)),
          presenter_(arguments.format, isAtTerminal(), hasNamedRules(), showsTable()),
          initFile_(openStatements(arguments.initFile)),
          formulaFile_(openStatements(arguments.formulaFile)) {}

    ExitCode run() {
        workspace_.log.path.empty() ? loadModel() : loadLog();
        if (arguments_.suggests)
            return suggest();
        std::optional<LineEditor>
            editor; // Made now, so that Ctrl-C in the init file keeps the session.
        if (isAtTerminal())
            editor.emplace(*session_, job_);
        present([&](const core::ReplySink& sink) { session_->reportOnGraph(sink); });
        loadPropositions();
        runInitFileInScope();
        lacksResult_ = lacksResult_ || (session_->hasEnded() && !readsStandardInput());
        // Those of the rules file come last.
        for (std::size_t i = 0, own = workspace_.rules.size() - rules_.lines.size();
             i < workspace_.rules.size(); ++i)
            check(workspace_.rules[i],
                  i < own ? core::Place()
                          : core::Place{arguments_.rulesFile, rules_.lines[i - own]});
        if (core::isRulesFile(arguments_.rulesFile) && workspace_.rules.empty() &&
            arguments_.formulas.empty() && arguments_.formulaFile.empty())
            show(core::Diagnostic{.message = "this file holds no rule",
                                  .place = {arguments_.rulesFile}});
        presenter_.endRules();
        for (const std::string& formula : arguments_.formulas)
            execute(core::Statement(formula));
        runStream(formulaFile_, arguments_.formulaFile, arguments_.isMultiLine);
        if (editor)
            runTerminal(*editor);
        else if (readsStandardInput())
            runStream(std::cin, "", arguments_.isMultiLine);

        if (findings_)
            finishFindings();
        if (presenter_.hasFailedToWrite())
            throw core::Failure("cannot write to standard output");
        return exitCode();
    }

private:
    ExitCode suggest() {
        loadPropositions(); // The scope may need them.
        const core::AnalysisPtr analysis = session_->analysis();
        core::Evaluator& evaluator = session_->evaluator();
        std::vector<core::Suggestion> found;
        {
            const ProgressBar bar(showsProgress_, "Looking for rules", job_);
            std::vector<core::ResultPtr> known;
            for (const core::Rule& rule : workspace_.rules)
                std::ranges::copy(evaluator.evaluateAll(analysis, rule, job_)->all,
                                  std::back_inserter(known));
            found = core::withoutKnown(core::suggestRules(analysis, evaluator, job_), known,
                                       workspace_.dismissed);
        }
        presenter_.show(found, *analysis, core::rulesFileOf(workspace_).settings,
                        core::proposedSettingsText(*analysis, evaluator.scope(*analysis, job_)));
        if (presenter_.hasFailedToWrite())
            throw core::Failure("cannot write to standard output");
        return Done;
    }

    /// A script that asks about violations must never take "not known" for "none".
    ExitCode exitCode() {
        if (arguments_.failsOnViolation && !hasCheckedRule_)
            show(core::Diagnostic{.message = "no rule was checked"});
        const bool lacksResult = session_->hasUncheckedRule() || lacksResult_;
        if ((arguments_.isStrict && (hasFailed_ || lacksResult)) ||
            (arguments_.failsOnViolation && (lacksResult || !hasCheckedRule_)))
            return StatementFailed;
        return arguments_.failsOnViolation && hasViolation_ ? Violation : Done;
    }

    void finishFindings() {
        if (findings_->rules().empty())
            return show(core::Diagnostic{
                .message = arguments_.audit.asksForFindings
                               ? "there are no findings, because no rule was checked"
                               : "no report was saved, because no rule was checked"});
        job_.restart();
        hasViolation_ = finishAudit(*findings_, arguments_, presenter_);
    }

    bool readsStandardInput() const {
        return arguments_.formulas.empty() && arguments_.formulaFile.empty() && !hasNamedRules();
    }

    bool showsTable() const {
        return hasNamedRules() && arguments_.format == Format::Text && isTerminal(stdout);
    }

    bool hasNamedRules() const {
        return !arguments_.workspaceFile.empty() || !arguments_.rulesFile.empty();
    }

    void loadPropositions() {
        for (const core::PropositionFile& file : workspace_.propositions)
            present([&](const core::ReplySink& sink) { session_->load(file, job_, sink); });
    }

    /// The scope may need the macros or propositions that this file brings.
    void runInitFileInScope() {
        const std::string& scope = workspace_.scope;
        runStream(initFile_, arguments_.initFile, false);
        if (!scope.empty() && scope == session_->analysis()->scope)
            execute(core::Statement("_SCOPE " + scope));
    }

    bool isAtTerminal() const {
        return readsStandardInput() && arguments_.isInteractive && isTerminal(stdin) &&
               isTerminal(stderr);
    }

    /// Going on with the default PROP could give verdicts that the user's own would not.
    void checkPropositionFiles() const {
        for (const core::PropositionFile& file : workspace_.propositions)
            if (openStatements(file.path).is_open() && arguments_.session.isSafe &&
                !core::isQueryFile(file.path))
                throw core::Failure(
                    "a propositions file would run Python, which is refused in safe mode",
                    core::Place{file.path});
    }

    void loadModel() {
        refuseWhatNeedsLog(arguments_);
        const core::ProcessModelPtr model = loading([&] {
            return std::make_shared<core::ProcessModel>(
                core::loadModel(workspace_.model, workspace_.log.options, job_));
        });
        for (const core::Diagnostic& found : model->warnings)
            presenter_.show(found);
        workspace_.propositions.clear();
        if (!std::exchange(workspace_.scope, {}).empty())
            presenter_.show(core::warning("the workspace's scope does not apply to a model"));
        startSession(core::analysisOf(workspace_, model));
    }

    void loadLog() {
        checkPropositionFiles();
        const core::Stopwatch stopwatch;
        const int threads = arguments_.engine.threads;
        core::LoadedLog loaded = loading([&] {
            return core::loadLog(workspace_.log.path,
                                 {.threads = threads, .import = workspace_.log.options}, job_);
        });
        core::refuseOutdatedAsOf(arguments_, rules_, workspace_, *loaded.log);
        if (arguments_.audit.usesPseudonyms) {
            const std::string store = storeOf(arguments_);
            core::applyPseudonyms(
                loaded,
                core::ReviewStore(store.empty() ? core::storeOfUser() : store, loaded.log->files())
                    .pseudonymSecret());
            presenter_.hideNamesOf(loaded.log);
        }
        core::Analysis analysis = core::analysisOf(workspace_, loaded.log);
        analysis.period = arguments_.audit.period;
        analysis.engine = arguments_.engine;
        analysis = core::withPropositions(std::move(analysis), workspace_.graph,
                                          core::pythonFor({core::activeEnvironment()}));
        for (const core::ImportReport::Finding& finding : loaded.report.findings)
            presenter_.show(finding.message);
        if (!workspace_.graph.empty()) {
            const ProgressBar bar(showsProgress_, "Loading the graph", job_);
            analysis.graph->load(job_);
        }
        const double seconds = stopwatch.seconds();
        startSession(std::move(analysis));
        if (needsFindings(arguments_))
            startFindings(loaded);
        if (!arguments_.appended.empty())
            saveAppended(arguments_);
        if (!arguments_.suggests)
            presenter_.start({loaded.log},
                             arguments_.isInteractive ? std::optional(seconds) : std::nullopt);
    }

    /// What could only fail after all the checks fails now.
    void startFindings(const core::LoadedLog& loaded) {
        findings_.emplace(loaded,
                          core::RegisterOptions{workspace_.log.options, workspace_.amountColumn,
                                                workspace_.shownColumns},
                          session_->evaluator(), job_);
        core::refuseToOverwrite(*loaded.log, arguments_.reportFile);
        for (const std::string& path : arguments_.audit.findingsFiles)
            core::refuseToOverwrite(*loaded.log, path);
        for (const std::string& name : arguments_.audit.summaries)
            core::requireSummary(name, *loaded.log);
    }

    /// Runs `load` under a progress bar. If the workspace's import options were in use, an error
    /// says so, since they do not show on the command line.
    template <typename Load>
    std::invoke_result_t<Load> loading(const Load& load) {
        try {
            const ProgressBar bar(showsProgress_, "Loading", job_);
            return load();
        } catch (const core::Failure& failure) {
            core::Diagnostic fault = failure.diagnostic();
            if (!arguments_.workspaceFile.empty() && workspace_.log.options != arguments_.import &&
                core::isFile(fault.place.file))
                fault.message += ". It was read with the workspace's import options; a flag "
                                 "overrides one, and --forget-options all";
            throw core::Failure(fault);
        }
    }

    void startSession(core::Analysis analysis) {
        core::addDeclareModel(arguments_, workspace_, analysis);
        analysis.mostStates = arguments_.mostStates;
        core::SessionOptions options = arguments_.session;
        options.amountColumn = workspace_.amountColumn;
        if (showsTable())
            options.detail = core::Detail::Triggers;
        // Piped input holds the statements still to come, so a shell command must not read it.
        options.shell = {.capturesOutput = arguments_.format != Format::Text,
                         .sharesInput = isTerminal(stdin)};
        session_ = std::make_unique<core::Session>(std::move(analysis), std::move(options));
    }

    void runStream(std::istream& input, const std::string& name, bool isMultiLine) {
        core::LineReader lines(input);
        core::StatementSplitter splitter(isMultiLine);
        for (std::size_t number = 1; !session_->hasEnded(); ++number) {
            if (&input == &std::cin && arguments_.isInteractive)
                presenter_.prompt(promptText);
            const std::optional<std::string> line = lines.next();
            if (!line)
                return execute(splitter.takePending());
            if (const auto statement = splitter.addLine(*line, {name, number}))
                execute(*statement);
        }
    }

    void runTerminal(LineEditor& editor) {
        core::StatementSplitter splitter(arguments_.isMultiLine);
        while (!session_->hasEnded()) {
            const std::optional<std::string> lines =
                editor.readLine(splitter.isPending()                  ? "     ... "
                                : session_->analysis()->scope.empty() ? promptText
                                                                      : "DLTL (scoped) -> ");
            if (editor.wasInterrupted())
                splitter.takePending();
            if (!lines)
                return execute(splitter.takePending());
            // Pasted text arrives with its line breaks.
            for (const std::string_view line : core::split(*lines, '\n'))
                if (const auto statement = splitter.addLine(line, {});
                    statement && !job_.isCancelled())
                    execute(*statement);
        }
    }

    void execute(const core::Statement& statement) {
        // A shell command may write to the terminal, where a bar would be in its way.
        present([&](const core::ReplySink& sink) { session_->execute(statement, job_, sink); },
                core::kindOfStatement(statement.text()) != core::StatementKind::Shell);
    }

    void check(const core::Rule& rule, const core::Place& place) {
        presenter_.beginRule(rule.name);
        present([&](const core::ReplySink& sink) { session_->check(rule, job_, sink, place); });
    }

    /// Runs some work of the session's, and shows its replies.
    void present(const std::function<void(const core::ReplySink&)>& work, bool hasBar = true) {
        if (session_->hasEnded())
            return;
        job_.restart();
        ProgressBar bar(showsProgress_ && hasBar, "Checking", job_);
        work([&](const core::Reply& reply) {
            if (const auto* checked = std::get_if<core::CheckedRule>(&reply))
                note(*checked);
            const auto paused = bar.pause();
            show(reply);
        });
    }

    void note(const core::CheckedRule& checked) {
        const core::ModelVerdict* onModel = checked.result->onModel.get();
        const core::Tally tally = checked.result->tally();
        hasCheckedRule_ = true;
        hasViolation_ = hasViolation_ ||
                        tally.of(core::Outcome::Failed) + tally.of(core::Outcome::Unknown) > 0 ||
                        (onModel != nullptr && onModel->isViolated());
        lacksResult_ =
            lacksResult_ || (onModel != nullptr && !onModel->isViolated() && !onModel->holds());
        if (!findings_)
            return;
        if (const auto& fault = findings_->add(checked).result->fault;
            fault && !checked.result->fault) {
            lacksResult_ = true;
            show(*fault);
        }
    }

    void show(const core::Reply& reply) {
        const auto* diagnostic = std::get_if<core::Diagnostic>(&reply);
        hasFailed_ = hasFailed_ || (diagnostic != nullptr && diagnostic->isError());
        presenter_.show(reply);
    }

    core::Job job_;
    const Arguments& arguments_;
    core::RulesFile rules_;
    core::Workspace workspace_;
    Presenter presenter_;
    std::ifstream initFile_;
    std::ifstream formulaFile_;
    std::unique_ptr<core::Session> session_;
    std::optional<core::Register> findings_;
    bool showsProgress_ = isTerminal(stderr);
    bool hasFailed_ = false;
    bool hasViolation_ = false;
    bool hasCheckedRule_ = false;
    bool lacksResult_ = false; ///< For a reason that is no error of the session's.
};

Task taskOf(const QCommandLineParser& parser) {
    return [arguments = argumentsOf(parser)] { return Console(arguments).run(); };
}

} // namespace

int runConsole(int argc, char** argv) {
    core::readParquetWithPython(core::activeEnvironment);
    constexpr const char* endOfHelp =
        "\nThe older spelling works too: log-file=LOG interactive=false multi-line=true\n"
        "Exit codes: 0 done, 1 unreadable file, 2 wrong usage, 3 and 4 as above.\n"
        "In a session, _HELP lists the operators and commands.\n";
    return dltl::runConsoleProgram(
        argc, argv, {"dltl-mc", describeConsole, taskOf, respelled, 1, endOfHelp, true});
}

} // namespace dltl::console
