#include "cross_check.h"

#include "base/output_files.h"
#include "base/text.h"
#include "cross/shrinking.h"
#include "log/export/export.h"
#include "log/import/load.h"

#include <QFileInfo>

#include <iostream>

namespace dltl::cross {
namespace {

using namespace core;

/// Standard output is kept for the table.
void say(const std::string& line) {
    std::cerr << line << '\n';
}

/// What goes to a file that was asked for. It is opened at once, so that a bad path shows before
/// the work.
class Output {
public:
    Output(std::string path, const EventLog& log) : path_(std::move(path)), file_({log.files()}) {
        if (!isFile())
            return;
        refuseToOverwrite(log, path_);
        file_.open(path_);
    }

    void write(std::string_view text) {
        if (isFile())
            file_.write(text);
        else if (!path_.empty() && !(std::cout << text).flush())
            throw Failure("cannot write to standard output");
    }

    void commit() { file_.commit(); }

private:
    bool isFile() const { return !path_.empty() && path_ != "-"; }

    std::string path_;
    OutputFiles file_;
};

class CrossCheck {
public:
    CrossCheck(const Arguments& arguments, const std::shared_ptr<const EventLog>& log, Job& job)
        : arguments_(arguments), job_(job), runner_(log, settingsOf(arguments)),
          table_(arguments.csvFile, *log), bogus_(arguments.bogusFile, *log),
          shrunk_(arguments.grindFile, *log) {}

    /// Whether it found problems. If it is cancelled, it first saves and sums up what it has.
    bool run(const std::vector<Case>& cases) {
        table_.write(csvHeader());
        bool isComplete = true;
        try {
            for (const Case& formula : cases)
                if (errors_ == 0 || !arguments_.stopsOnError)
                    check(formula);
        } catch (const Cancelled&) {
            isComplete = false;
        }
        for (Output* output : {&table_, &bogus_, &shrunk_})
            output->commit();
        say(concat("Ran ", counted(arguments_.tools.size(), "tool"), " on ",
                   counted(formulas_, "formula"), " and ",
                   counted(runner_.log().traceCount(), "trace"), ": ",
                   counted(comparisons_, "comparison"),
                   timeouts_ > 0 ? ", " + counted(timeouts_, "timeout") : "", '.'));
        for (const Tool& tool : arguments_.tools)
            if (!answering_.contains(&tool) && formulas_ > 0)
                say(concat("warning: [", tool.name, "] gave no verdict at all"));
        if (comparisons_ == 0 && arguments_.trial.compares)
            say("warning: nothing was compared; that takes verdicts from two tools, or --negated");
        if (errors_ > 0)
            say(concat("error: ", counted(errors_, "problem"), " with ",
                       counted(bogusFormulas_, "formula"), '.'));
        if (!isComplete)
            throw Cancelled();
        return errors_ > 0;
    }

private:
    static RunSettings settingsOf(const Arguments& arguments) {
        RunSettings settings = arguments.run;
        if (arguments.isVerbose)
            settings.onStart = [](const Tool& tool, const std::string& command) {
                say(concat("Running [", tool.name, "]: ", withoutControls(command)));
            };
        return settings;
    }

    void check(const Case& formula) {
        const std::string heading = withoutControls(concat(formula.source, ": ", formula.text));
        if (arguments_.isVerbose)
            say(heading);
        const Trial trial = runTrial(formula, arguments_.tools, arguments_.trial, runner_, job_);
        ++formulas_;
        comparisons_ += trial.comparisons;
        std::vector<std::string> lines;
        for (const TrialRun& run : trial.runs) {
            if (run.status == RunStatus::Ok || !arguments_.omitsMissing)
                table_.write(csvRow(run));
            if (run.status == RunStatus::Ok)
                answering_.insert(run.tool);
            timeouts_ += run.status == RunStatus::Timeout ? 1 : 0;
            if (run.status == RunStatus::Timeout && !arguments_.trial.failsOnTimeout)
                lines.push_back(concat("warning: [", run.tool->name, "] ", run.fault));
        }
        for (const Problem& problem : trial.problems)
            lines.push_back("error: " + describe(problem, trial, runner_.log()));
        if (!lines.empty())
            say(concat(arguments_.isVerbose ? "" : heading + '\n', join(lines, "\n")));
        if (trial.problems.empty())
            return;
        errors_ += trial.problems.size();
        ++bogusFormulas_;
        bogus_.write(
            concat(formula.name.empty() ? "" : "; " + formula.name + '\n', formula.text, '\n'));
        if (!arguments_.grindFile.empty())
            grind(trial);
    }

    void grind(const Trial& trial) {
        // A wrong verdict matters more than a tool that failed.
        const auto wrong = std::ranges::find(trial.problems, false, &Problem::isFailedRun);
        const ShrunkCase small =
            shrink(trial, wrong == trial.problems.end() ? trial.problems.front() : *wrong,
                   arguments_.trial, runner_, job_);
        std::string logFile = runner_.log().path();
        if (small.log) {
            logFile = freeLogName(*small.log);
            exportLog(*small.log, BitVector(small.log->traceCount(), true), logFile, job_);
        }
        shrunk_.write(concat("; on ", withoutControls(logFile),
                             small.log && arguments_.run.import != ImportOptions{}
                                 ? ", which needs no import flag but --atom"
                                 : "",
                             '\n', small.formula.text, '\n'));
        say(concat("shrunk to: ", withoutControls(small.formula.text), "\n  on ", logFile, "; ",
                   small.log ? concat(counted(small.log->traceCount(), "trace"), ", ",
                                      counted(small.log->eventCount(), "event"))
                             : small.note,
                   "\n  ", small.problem));
    }

    /// Beside the file of shrunk formulas, and named after it.
    std::string freeLogName(const EventLog& log) {
        const QFileInfo file(QString::fromStdString(arguments_.grindFile));
        const QString stem =
            file.filePath().chopped(file.fileName().size()) + file.completeBaseName();
        for (;;)
            if (std::string name = concat(stem.toStdString(), '-', ++logNumber_, suffixFor(log));
                !QFileInfo::exists(QString::fromStdString(name)))
                return name;
    }

    const Arguments& arguments_;
    Job& job_;
    ToolRunner runner_;
    Output table_;
    Output bogus_;
    Output shrunk_;
    std::set<const Tool*> answering_;
    std::size_t formulas_ = 0;
    std::size_t comparisons_ = 0;
    std::size_t timeouts_ = 0;
    std::size_t errors_ = 0;
    std::size_t bogusFormulas_ = 0;
    std::size_t logNumber_ = 0;
};

} // namespace

bool findsProblems(const Arguments& arguments, const std::vector<Statement>& statements, Job& job) {
    const LoadedLog loaded = loadLog(arguments.logFile, {.import = arguments.run.import}, job);
    for (const ImportReport::Finding& finding : loaded.report.findings)
        if (finding.message.severity > Severity::Note || arguments.isVerbose)
            say(finding.message.render());
    const Cases cases = casesOf(statements, loaded.log, job);
    for (const Diagnostic& diagnostic : cases.diagnostics)
        say(diagnostic.render());
    if (cases.all.empty())
        throw Failure("there is no formula to check");

    if (CrossCheck(arguments, loaded.log, job).run(cases.all))
        return true;
    if (const auto unread = std::ranges::count_if(cases.diagnostics, &Diagnostic::isError))
        throw Failure(concat(counted(unread, "statement"), " could not be read"));
    say("No problem detected.");
    return false;
}

} // namespace dltl::cross
