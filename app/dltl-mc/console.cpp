#include "console.h"

#include "base/output_files.h"
#include "base/text.h"
#include "graph/knowledge_graph.h"
#include "line_editor.h"
#include "log/export/export.h"
#include "log/import/load.h"
#include "model/process_model.h"
#include "presenter.h"
#include "progress_bar.h"
#include "python/python.h"
#include "report/html_report.h"
#include "session/declared_rules.h"

#include <filesystem>
#include <fstream>
#include <iostream>

#include <unistd.h>

namespace dltl::console {
namespace {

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

/// The workspace of the command line. A log that is named takes the place of the workspace's own,
/// and of its import options and graphs; otherwise each flag overrides its option.
core::Workspace workspaceOf(const Arguments& arguments) {
    core::Workspace workspace;
    if (!arguments.workspaceFile.empty())
        workspace = core::readWorkspace(arguments.workspaceFile);
    if (!arguments.logFile.empty())
        workspace.log = {arguments.logFile};
    if (!arguments.logFile.empty() || !arguments.graph.graphs.empty())
        workspace.graph.graphs = arguments.graph.graphs;
    for (const std::string& path : arguments.graph.ontologies)
        workspace.graph.ontologies.push_back(path);
    if (!arguments.scope.empty())
        workspace.scope = arguments.scope;
    if (!arguments.modelFile.empty()) {
        workspace.log = {};
        workspace.model = arguments.modelFile;
    }
    if (workspace.log.path.empty() && workspace.model.empty())
        throw core::Failure("this workspace has no log; name one with --log-file",
                            core::Place{arguments.workspaceFile});
    for (const auto& [name, field] : core::importOptionFields)
        if (!(arguments.import.*field).empty())
            workspace.log.options.*field = arguments.import.*field;
    if (!arguments.import.atomColumns.empty())
        workspace.log.options.atomColumns = arguments.import.atomColumns;
    if (const std::string module(core::defaultModuleName); !arguments.propositionsFile.empty()) {
        std::erase_if(workspace.propositions,
                      [&](const auto& file) { return file.module == module; });
        workspace.propositions.push_back({module, arguments.propositionsFile});
    }
    return workspace;
}

class Console {
public:
    explicit Console(const Arguments& arguments)
        : arguments_(arguments), workspace_(workspaceOf(arguments)),
          presenter_(arguments.format, isAtTerminal(), hasNamedRules()),
          initFile_(openStatements(arguments.initFile)),
          formulaFile_(openStatements(arguments.formulaFile)) {}

    ExitCode run() {
        workspace_.log.path.empty() ? loadModel() : loadLog();
        std::optional<LineEditor>
            editor; // Made now, so that Ctrl-C in the init file keeps the session.
        if (isAtTerminal())
            editor.emplace(*session_, job_);
        take({}, [&](const core::ReplySink& sink) { session_->reportOnGraph(sink); });
        for (const core::PropositionFile& file : workspace_.propositions)
            take({}, [&](const core::ReplySink& sink) { session_->load(file, job_, sink); });
        runInitFileInScope();
        for (const core::Rule& rule : workspace_.rules)
            check(rule);
        for (const core::DeclaredRule& each : declared_)
            check(each.rule, each.warnings);
        for (const std::string& formula : arguments_.formulas)
            execute(core::Statement(formula));
        runStream(formulaFile_, arguments_.formulaFile, arguments_.isMultiLine);
        if (editor)
            runTerminal(*editor);
        else if (readsStandardInput())
            runStream(std::cin, "", arguments_.isMultiLine);

        if (report_)
            core::writeFile(arguments_.reportFile, core::htmlOf(*report_));
        if (presenter_.hasFailedToWrite())
            throw core::Failure("cannot write to standard output");
        if (arguments_.isStrict && (hasFailed_ || hasUndecided_))
            return ExitCode::StatementFailed;
        if (!arguments_.failsOnViolation)
            return ExitCode::Done;
        // A script that asks about violations must not take "undecided" for "none".
        return hasViolation_   ? ExitCode::Violation
               : hasUndecided_ ? ExitCode::StatementFailed
                               : ExitCode::Done;
    }

private:
    bool readsStandardInput() const {
        return arguments_.formulas.empty() && arguments_.formulaFile.empty() && !hasNamedRules();
    }

    bool hasNamedRules() const {
        return !arguments_.workspaceFile.empty() || !arguments_.rulesFile.empty();
    }

    /// The scope may need the macros or propositions that this file brings.
    void runInitFileInScope() {
        session_->setScope(core::onOneLine(workspace_.scope));
        const std::string scope = session_->scope();
        runStream(initFile_, arguments_.initFile, false);
        if (!scope.empty() && scope == session_->scope())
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
        core::SessionOptions options = arguments_.session;
        {
            const ProgressBar bar(showsProgress_, "Loading", job_);
            options.model = std::make_shared<core::ProcessModel>(
                core::loadModel(workspace_.model, workspace_.log.options, job_));
        }
        for (const core::Diagnostic& doubt : options.model->warnings)
            presenter_.show(doubt);
        workspace_.propositions.clear();
        if (!std::exchange(workspace_.scope, {}).empty())
            presenter_.show(core::warning("the workspace's scope does not apply to a model"));
        startSession(options.model->vocabulary, options);
    }

    void startSession(const std::shared_ptr<const core::EventLog>& log,
                      const core::SessionOptions& options) {
        if (!arguments_.rulesFile.empty())
            declared_ = core::readDeclaredRules(arguments_.rulesFile, *log);
        session_ = std::make_unique<core::Session>(log, options);
        session_->setMacros(workspace_.macros);
    }

    void loadLog() {
        checkPropositionFiles();
        const auto start = std::chrono::steady_clock::now();
        core::LoadedLog loaded;
        {
            const ProgressBar bar(showsProgress_, "Loading", job_);
            loaded = core::loadLog(
                workspace_.log.path,
                {.threads = arguments_.session.engine.threads, .import = workspace_.log.options},
                job_);
        }
        core::SessionOptions options = arguments_.session;
        options.graph = std::make_shared<core::KnowledgeGraph>(loaded.log, workspace_.graph,
                                                               options.engine.threads);
        for (const core::ImportReport::Finding& finding : loaded.report.findings)
            presenter_.show(finding.message);
        if (!workspace_.graph.empty()) {
            const ProgressBar bar(showsProgress_, "Loading the graph", job_);
            options.graph->load(job_);
        }
        const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
        options.supplier = core::pythonSupplier(
            loaded.log, {.environment = core::activeEnvironment(), .graph = options.graph});
        if (!arguments_.reportFile.empty()) {
            core::refuseToOverwrite(*loaded.log, arguments_.reportFile);
            options.listener = &report_.emplace(loaded.log, workspace_.log.options, job_);
        }
        startSession(loaded.log, options);
        presenter_.start(session_->summary(),
                         arguments_.isInteractive ? std::optional(seconds.count()) : std::nullopt);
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
                editor.readLine(splitter.isPending()        ? "     ... "
                                : session_->scope().empty() ? promptText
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
        take(statement,
             [&](const core::ReplySink& sink) { session_->execute(statement, job_, sink); });
    }

    void check(const core::Rule& rule, const std::vector<std::string>& warnings = {}) {
        presenter_.beginRule(rule.name);
        take({}, [&](const core::ReplySink& sink) { session_->check(rule, job_, sink, warnings); });
        presenter_.endRule();
    }

    template <typename Turn>
    void take(const core::Statement& statement, const Turn& turn) {
        if (session_->hasEnded())
            return;
        job_.restart();
        ProgressBar bar(showsProgress_, "Checking", job_);
        turn([&](const core::Reply& reply) {
            const auto paused = bar.pause();
            std::visit([&](const auto& value) { present(value, statement); }, reply);
        });
    }

    template <typename Value>
    void present(const Value& value, const core::Statement& /*statement*/) {
        if constexpr (std::is_same_v<Value, core::Diagnostic>)
            hasFailed_ = hasFailed_ || value.isError();
        if constexpr (std::is_same_v<Value, core::CheckResult>)
            hasViolation_ = hasViolation_ || value.verdicts.violatedCount() > 0;
        if constexpr (std::is_same_v<Value, core::Answer>) {
            hasViolation_ = hasViolation_ || value.isViolation;
            hasUndecided_ = hasUndecided_ || value.isUndecided;
        }
        presenter_.show(value);
    }

    void present(const core::ShellRequest& request, const core::Statement& statement) {
        // Piped input holds the statements still to come, so the command must not read it.
        const core::ShellResult result = core::runShell(
            request.command,
            {.capturesOutput = arguments_.format != Format::Text, .sharesInput = isTerminal(stdin)},
            job_);
        presenter_.show(request, result);
        if (result.exitCode != 0)
            present(statement.locate({core::Severity::Error, result.fault()}, {}), statement);
    }

    core::Job job_;
    const Arguments& arguments_;
    core::Workspace workspace_;
    Presenter presenter_;
    std::ifstream initFile_;
    std::ifstream formulaFile_;
    std::vector<core::DeclaredRule> declared_;
    std::optional<core::Report> report_;
    std::unique_ptr<core::Session> session_;
    bool showsProgress_ = isTerminal(stderr);
    bool hasFailed_ = false;
    bool hasViolation_ = false;
    bool hasUndecided_ = false;
};

} // namespace

ExitCode runConsole(const Arguments& arguments) {
    return Console(arguments).run();
}

} // namespace dltl::console
