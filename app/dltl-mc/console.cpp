#include "console.h"

#include "base/text.h"
#include "expr/context.h"
#include "line_editor.h"
#include "log/load.h"
#include "presenter.h"
#include "progress_bar.h"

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

class Console {
public:
    explicit Console(const Arguments& arguments)
        : arguments_(arguments), presenter_(arguments.format, isAtTerminal()),
          initFile_(openStatements(arguments.initFile)),
          formulaFile_(openStatements(arguments.formulaFile)) {}

    ExitCode run() {
        refusePropositions();
        load();
        std::optional<LineEditor>
            editor; // Made now, so that Ctrl-C in the init file keeps the session.
        if (isAtTerminal())
            editor.emplace(*session_, job_);
        runStream(initFile_, arguments_.initFile, false);
        for (const std::string& formula : arguments_.formulas)
            execute(core::Statement(formula));
        runStream(formulaFile_, arguments_.formulaFile, arguments_.isMultiLine);
        if (editor)
            runTerminal(*editor);
        else if (readsStandardInput())
            runStream(std::cin, "", arguments_.isMultiLine);

        if (std::ferror(stdout) != 0)
            throw core::Failure("cannot write to standard output");
        if (arguments_.isStrict && hasFailed_)
            return ExitCode::StatementFailed;
        return arguments_.failsOnViolation && hasViolation_ ? ExitCode::Violation : ExitCode::Done;
    }

private:
    bool readsStandardInput() const {
        return arguments_.formulas.empty() && arguments_.formulaFile.empty();
    }

    bool isAtTerminal() const {
        return readsStandardInput() && arguments_.isInteractive && isTerminal(stdin) &&
               isTerminal(stderr);
    }

    /// Going on with the default PROP could give verdicts that the user's own would not.
    void refusePropositions() const {
        const std::string& path = arguments_.propositionsFile;
        if (openStatements(path).is_open())
            throw core::Failure(
                arguments_.session.isSafe
                    ? "a propositions file would run Python, which is refused in safe mode"
                    : core::needsPythonMessage("a propositions file"),
                core::Place{path});
    }

    void load() {
        const auto start = std::chrono::steady_clock::now();
        core::LoadedLog loaded;
        {
            const ProgressBar bar(showsProgress_, "Loading", job_);
            loaded = core::loadLog(
                arguments_.logFile,
                {.threads = arguments_.session.engine.threads, .import = arguments_.import}, job_);
        }
        const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
        for (const core::ImportReport::Finding& finding : loaded.report.findings)
            presenter_.show(finding.message);
        session_ = std::make_unique<core::Session>(loaded.log, arguments_.session);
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
                editor.readLine(splitter.isPending() ? "     ... " : promptText);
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
        if (session_->hasEnded())
            return;
        job_.restart();
        ProgressBar bar(showsProgress_, "Checking", job_);
        session_->execute(statement, job_, [&](const core::Reply& reply) {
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
            present(statement.locate(
                        {core::Severity::Error,
                         result.exitCode < 0
                             ? "the shell command did not finish"
                             : core::concat("the shell command exited with ", result.exitCode)},
                        {}),
                    statement);
    }

    core::Job job_;
    const Arguments& arguments_;
    Presenter presenter_;
    std::ifstream initFile_;
    std::ifstream formulaFile_;
    std::unique_ptr<core::Session> session_;
    bool showsProgress_ = isTerminal(stderr);
    bool hasFailed_ = false;
    bool hasViolation_ = false;
};

} // namespace

ExitCode runConsole(const Arguments& arguments) {
    return Console(arguments).run();
}

} // namespace dltl::console
