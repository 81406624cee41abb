#include "files/exporting.h"

#include "base/output_files.h"
#include "base/text.h"
#include "files/pdf_report.h"
#include "findings/audit.h"
#include "import/import_parts.h"
#include "log/export/export.h"
#include "report/html_report.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"

#include <QAction>
#include <QDesktopServices>
#include <QUrl>
#include <QVBoxLayout>

namespace dltl::ui {

using core::ResultFormat;

Exporting::Exporting(QWidget& window, Document& document, const LiveCheck& live,
                     RuleChecks& ruleChecks, const Browsing& browsing, Lanes& lanes,
                     Notices& notices, Actions& actions)
    : window_(window), document_(document), live_(live), ruleChecks_(ruleChecks),
      browsing_(browsing), notices_(notices), actions_(actions), lane_(lanes, "Exporting") {
    const auto results = [this](ResultFormat format) {
        return [=, this] { withResults(std::bind_front(&Exporting::exportResults, this, format)); };
    };
    const auto report = [this](bool isPdf) {
        return [=, this] { withResults(std::bind_front(&Exporting::saveReport, this, isPdf)); };
    };
    actions.add({"export.traces", "The Listed &Traces as a Log…", QKeySequence("Ctrl+E"), "export"},
                [this] { exportTraces(); });
    actions.add({"export.byTrace", "&Verdicts as CSV, a Row per Trace…"},
                results(ResultFormat::CsvByTrace));
    actions.add({"export.byRule", "C&ounts as CSV, a Row per Rule…"},
                results(ResultFormat::CsvByRule));
    actions.add({"export.classic", "&Results as .res, .norm and .forms…"},
                results(ResultFormat::Classic));
    actions.add({"report.html", "Save a Re&port…", QKeySequence("Ctrl+Shift+R"), "export"},
                report(false));
    actions.add({"report.pdf", "Save a Report as P&DF…", QKeySequence("Ctrl+P")}, report(true));
    actions.add({"report.columns", "Co&lumns in the Report…"}, [this] { chooseColumns(); });
    // Queued, so that all who follow a change have done so.
    connect(&lanes, &Lanes::busyChanged, this, &Exporting::serveWaiting, Qt::QueuedConnection);
    for (const auto signal : {&Browsing::staleChanged, &Browsing::filterChanged})
        connect(&browsing, signal, this, &Exporting::enableActions);
    connect(&document, &Document::rulesChanged, this, &Exporting::enableActions);
    connect(&document, &Document::replaced, this, [this] { waiting_ = nullptr; });
    connect(&lane_, &Lane::cancelledByUser, this,
            [this] { emit notices_.mentioned("The export was cancelled."); });
    enableActions();
}

void Exporting::enableActions() {
    const bool needsVerdicts = browsing_.filter().query.verdict != core::VerdictFilter::All;
    actions_["export.traces"]->setEnabled(
        browsing_.listing() && !browsing_.listing()->list.rows.empty() &&
        !browsing_.isFiltering() &&
        !(needsVerdicts && (browsing_.isStale() || !browsing_.listing()->result)));
    const bool hasResults = document_.log() && !document_.isShowingRun() &&
                            (!document_.rules().empty() || live_.state() == LiveCheck::State::Done);
    for (const char* id : {"export.byTrace", "export.byRule", "export.classic", "report.html",
                           "report.pdf", "report.columns"})
        actions_[id]->setEnabled(hasResults);
}

void Exporting::withResults(Use use) {
    waiting_ = std::move(use);
    emit notices_.withdrawn("export");
    if (!ruleChecks_.isChecking())
        ruleChecks_.resume();
    serveWaiting();
    if (waiting_)
        emit notices_.mentioned("The export starts once the rules are checked.");
}

void Exporting::serveWaiting() {
    if (!waiting_ || ruleChecks_.isChecking() || live_.isSweeping() ||
        live_.state() == LiveCheck::State::Pending)
        return;
    const Use use = std::exchange(waiting_, {});
    std::vector<std::pair<core::Rule, core::RuleResultsPtr>> rules;
    for (const core::Rule& rule : document_.rules())
        rules.emplace_back(rule, ruleChecks_.resultOf(rules.size()));
    if (live_.state() == LiveCheck::State::Done && document_.hasDraft())
        rules.emplace_back(document_.editorRule(), live_.choice().count > 1
                                                       ? live_.sweep()
                                                       : std::make_shared<const core::RuleResults>(
                                                             core::RuleResults{{live_.result()}}));
    std::vector<core::CheckedRule> rows;
    for (const auto& [rule, results] : rules) {
        if (!results)
            return emit notices_.mentioned("The export was cancelled, as a rule was not checked.");
        for (const core::ResultPtr& result : results->all)
            rows.push_back({rule, result});
    }
    if (!rows.empty() && document_.log() && !document_.isShowingRun())
        use(rows);
}

void Exporting::exportTraces() {
    const ListingPtr listing = browsing_.listing();
    QStringList filters = {"MOD log (*.mod *.mod.gz)", "XES log (*.xes *.xes.gz)",
                           "CSV log (*.csv *.csv.gz *.tsv)"};
    filters.move(static_cast<int>(listing->events().origin().format), 0);
    const auto write = [this, listing](const QString& path) {
        lane_.computeNext(
            [listing, path, own = document_.ownLog()](core::Job& job) {
                if (own)
                    core::refuseToOverwrite(*own->events, path.toStdString());
                return core::exportLog(listing->events(), listing->list.traces, path.toStdString(),
                                       job);
            },
            [this, listing, path](const std::vector<core::Diagnostic>& notes) {
                QString text =
                    "Saved " + counted(listing->list.traces.count(), "trace") + " in " + path + '.';
                for (const core::Diagnostic& note : notes)
                    text += ' ' + withFieldNames(note);
                notices_.note("export", text);
            },
            notices_.onFailure("export"));
    };
    askToSave(window_,
              {"Export " + counted(listing->list.traces.count(), "Trace"),
               document_.proposedPath("-traces"), filters},
              write);
}

void Exporting::exportResults(ResultFormat format, const std::vector<core::CheckedRule>& rows) {
    QString caveat;
    for (const auto& [rule, result] : rows) {
        const QString name = qt(core::cited(rule.name));
        if (result->fault)
            return notices_.fail("export", "The rule " + name +
                                               (result->awaitsPython()
                                                    ? " needs Python. Check it first, so"
                                                    : " has no result. Mend or delete it, so") +
                                               " that the export leaves nothing out.");
        if (!result->warnings.empty() && caveat.isEmpty())
            caveat = " The rule " + name + " has a warning; see Problems.";
    }
    const auto write = [this, format, caveat, rows](const QString& path) {
        lane_.computeNext(
            [=](core::Job&) { return core::exportResults(rows, format, path.toStdString()); },
            [this, caveat](const std::vector<std::string>& paths) {
                notices_.note("export", "Saved " + qt(core::join(paths, ", ")) + '.' + caveat);
            },
            notices_.onFailure("export"));
    };
    const bool isClassic = format == ResultFormat::Classic;
    askToSave(window_,
              {"Export the Results",
               document_.proposedPath(isClassic                           ? ".res"
                                      : format == ResultFormat::CsvByRule ? "-counts.csv"
                                                                          : "-verdicts.csv"),
               {isClassic ? "Results (*.res)" : "CSV table (*.csv)"}},
              write);
}

void Exporting::chooseColumns() {
    std::vector<std::string> names;
    for (const core::Column& column : document_.log()->events->columns())
        names.push_back(column.name);
    askToTick(window_,
              {"Columns in the Report",
               "A report shows case ids, activities, times and the columns that a rule reads. "
               "Tick any others whose values its readers may see.",
               names, document_.workspace().shownColumns},
              std::bind_front(&Document::setShownColumns, &document_));
}

void Exporting::saveReport(bool isPdf, const std::vector<core::CheckedRule>& rows) {
    const auto write = [rows, log = document_.log(),
                        options = core::RegisterOptions{document_.log()->source.options,
                                                        document_.workspace().amountColumn,
                                                        document_.workspace().shownColumns},
                        workspace = document_.path().toStdString()](const QString& path,
                                                                    core::Job& job) {
        core::refuseToOverwrite(*log->events, path.toStdString());
        core::Evaluator evaluator;
        core::Register findings({log->events, log->report}, options, evaluator, job);
        for (const core::CheckedRule& each : rows) {
            job.beginStep(&each - rows.data(), rows.size());
            findings.add(each);
        }
        if (!workspace.empty())
            core::Audit(findings, core::storeBeside(workspace)).applyReviews();
        const core::Report report(findings);
        core::writeFile(path.toStdString(),
                        path.endsWith(".pdf", Qt::CaseInsensitive) ? pdfOf(report, job)
                                                                   : core::htmlOf(report),
                        {log->events->files()});
        return std::ranges::count_if(rows, [](const auto& each) { return !each.result->outcomes; });
    };
    QStringList filters = {"Web page (*.html)", "PDF (*.pdf)"};
    filters.move(isPdf ? 1 : 0, 0);
    askToSave(window_, {"Save a Report", document_.proposedPath("-report"), filters},
              [this, write](const QString& path) {
                  const auto announce = [this, path](std::size_t faultCount) {
                      emit notices_.posted(
                          {"export",
                           faultCount == 0 ? core::Severity::Note : core::Severity::Warning,
                           "Saved " + path + '.' +
                               (faultCount == 0 ? ""
                                                : " It has no result for " +
                                                      counted(faultCount, "formula") + '.'),
                           {{"Open It",
                             [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }}}});
                  };
                  lane_.computeNext([write, path](core::Job& job) { return write(path, job); },
                                    announce, notices_.onFailure("export"));
              });
}

} // namespace dltl::ui
