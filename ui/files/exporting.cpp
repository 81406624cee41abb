#include "files/exporting.h"

#include "base/output_files.h"
#include "base/text.h"
#include "files/pdf_report.h"
#include "import/import_report.h"
#include "log/export/export.h"
#include "report/html_report.h"
#include "session/macro_definitions.h"
#include "state/workbench.h"
#include "widgets/actions.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"

#include <QAction>
#include <QDesktopServices>
#include <QUrl>

namespace dltl::ui {

using core::ResultFormat;

Exporting::Exporting(QWidget& window, Workbench& workbench, Actions& actions)
    : window_(window), workbench_(workbench), actions_(actions),
      lane_(workbench.lanes, "Exporting") {
    actions.add({"export.traces", "The Listed &Traces as a Log…", QKeySequence("Ctrl+E"), "export"},
                [this] { exportTraces(); });
    actions.add({"export.byTrace", "&Verdicts as CSV, a Row per Trace…"},
                [this] { exportResults(ResultFormat::CsvByTrace); });
    actions.add({"export.byRule", "C&ounts as CSV, a Row per Rule…"},
                [this] { exportResults(ResultFormat::CsvByRule); });
    actions.add({"export.classic", "&Results as .res, .norm and .forms…"},
                [this] { exportResults(ResultFormat::Classic); });
    actions.add({"report.html", "Save a Re&port…", QKeySequence("Ctrl+Shift+R"), "export"},
                [this] { saveReport(false); });
    actions.add({"report.pdf", "Save a Report as P&DF…", QKeySequence("Ctrl+P")},
                [this] { saveReport(true); });
    for (const auto signal : {&Browsing::staleChanged, &Browsing::filterChanged})
        connect(&workbench.browsing, signal, this, &Exporting::enableActions);
    connect(&workbench.document, &Document::rulesChanged, this, &Exporting::enableActions);
    connect(&lane_, &Lane::cancelledByUser, this,
            [this] { emit workbench_.notices.mentioned("The export was cancelled."); });
    enableActions();
}

void Exporting::enableActions() {
    const Browsing& browsing = workbench_.browsing;
    const bool needsVerdicts = browsing.filter().query.verdict != core::VerdictFilter::All;
    actions_["export.traces"]->setEnabled(
        browsing.listing() && !browsing.listing()->list.rows.empty() && !browsing.isFiltering() &&
        !(needsVerdicts && (browsing.isStale() || !browsing.listing()->checked)));
    const bool hasResults =
        workbench_.document.log() && !workbench_.document.isShowingRun() &&
        (!workbench_.document.rules().empty() || workbench_.live.state() == LiveCheck::State::Done);
    for (const char* id :
         {"export.byTrace", "export.byRule", "export.classic", "report.html", "report.pdf"})
        actions_[id]->setEnabled(hasResults);
}

std::vector<core::Rule> Exporting::rulesToExport() const {
    std::vector<core::Rule> rules = workbench_.document.rules();
    const std::string& text = workbench_.live.text();
    if (workbench_.live.state() == LiveCheck::State::Done && workbench_.document.hasDraft())
        rules.push_back({core::onOneLine(text), text});
    return rules;
}

std::shared_ptr<core::Checker> Exporting::makeChecker() const {
    std::shared_ptr<core::Checker> checker = workbench_.document.makeChecker();
    checker->setSupplier(workbench_.propositions.supplier());
    checker->setScope(workbench_.document.scope());
    return checker;
}

void Exporting::exportTraces() {
    const ListingPtr listing = workbench_.browsing.listing();
    QStringList filters = {"MOD log (*.mod *.mod.gz)", "XES log (*.xes *.xes.gz)",
                           "CSV log (*.csv *.csv.gz *.tsv)"};
    filters.move(static_cast<int>(listing->events().origin().format), 0);
    const auto write = [this, listing](const QString& path) {
        lane_.append(computing(
                         [listing, path, own = workbench_.document.ownLog()](core::Job& job) {
                             if (own)
                                 core::refuseToOverwrite(*own->events, path.toStdString());
                             return core::exportLog(listing->events(), listing->list.traces,
                                                    path.toStdString(), job);
                         },
                         [this, listing, path](const std::vector<std::string>& notes) {
                             QString text = "Saved " +
                                            counted(listing->list.traces.count(), "trace") +
                                            " in " + path + '.';
                             for (const std::string& note : notes)
                                 text += ' ' + withFieldNames(sentenceOf({.message = note}));
                             emit workbench_.notices.posted({"export", core::Severity::Note, text});
                         }),
                     workbench_.notices.onFailure("export"));
    };
    askToSave(window_,
              {"Export " + counted(listing->list.traces.count(), "Trace"),
               workbench_.document.proposedPath("-traces"), filters},
              write);
}

void Exporting::exportResults(ResultFormat format) {
    QString caveat;
    for (std::size_t rule = 0; rule < workbench_.document.rules().size(); ++rule) {
        const auto result = workbench_.ruleChecks.resultOf(rule);
        const QString name = qt(core::cited(workbench_.document.rules()[rule].name));
        if (result && result->failedCount > 0)
            return emit workbench_.notices.posted(
                {"export", core::Severity::Error,
                 "The rule " + name +
                     (result->awaitsPython ? " needs Python. Check it first, so"
                                           : " has no result. Mend or delete it, so") +
                     " that the export leaves nothing out."});
        if (result && result->warnedCount > 0 && caveat.isEmpty())
            caveat = " The rule " + name + " has a warning; see Problems.";
    }
    const auto write = [this, format, caveat, rules = rulesToExport(),
                        macros = workbench_.document.macros(),
                        checker = makeChecker()](const QString& path) {
        lane_.append(computing(
                         [=](core::Job& job) {
                             return core::exportResults(
                                 rules, core::macroTableOf(macros, checker->log().atoms()),
                                 *checker, format, path.toStdString(), job);
                         },
                         [this, caveat](const std::vector<std::string>& paths) {
                             emit workbench_.notices.posted(
                                 {"export", core::Severity::Note,
                                  "Saved " + qt(core::join(paths, ", ")) + '.' + caveat});
                         }),
                     workbench_.notices.onFailure("export"));
    };
    const bool isClassic = format == ResultFormat::Classic;
    askToSave(
        window_,
        {"Export the Results",
         workbench_.document.proposedPath(isClassic                           ? ".res"
                                          : format == ResultFormat::CsvByRule ? "-counts.csv"
                                                                              : "-verdicts.csv"),
         {isClassic ? "Results (*.res)" : "CSV table (*.csv)"}},
        write);
}

void Exporting::saveReport(bool isPdf) {
    const auto write = [rules = rulesToExport(), macros = workbench_.document.macros(),
                        log = workbench_.document.log(),
                        checker = makeChecker()](const QString& path, core::Job& job) {
        core::refuseToOverwrite(*log->events, path.toStdString());
        const core::MacroTable table = core::macroTableOf(macros, log->events->atoms());
        core::Report report(log->events, log->source.options, job);
        for (const core::Rule& rule : rules) {
            job.beginStep(&rule - rules.data(), rules.size());
            report.add(rule, table, *checker, job);
        }
        core::writeFile(path.toStdString(), path.endsWith(".pdf", Qt::CaseInsensitive)
                                                ? pdfOf(report, job)
                                                : core::htmlOf(report));
        return std::ranges::count_if(report.sections(), [](const core::RuleSection& section) {
            return !section.failure.empty();
        });
    };
    QStringList filters = {"Web page (*.html)", "PDF (*.pdf)"};
    filters.move(isPdf ? 1 : 0, 0);
    askToSave(window_, {"Save a Report", workbench_.document.proposedPath("-report"), filters},
              [this, write](const QString& path) {
                  const auto announce = [this, path](std::size_t failedCount) {
                      emit workbench_.notices.posted(
                          {"export",
                           failedCount == 0 ? core::Severity::Note : core::Severity::Warning,
                           "Saved " + path + '.' +
                               (failedCount == 0 ? ""
                                                 : " It has no result for " +
                                                       counted(failedCount, "formula") + '.'),
                           {{"Open It",
                             [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }}}});
                  };
                  lane_.append(computing([write, path](core::Job& job) { return write(path, job); },
                                         announce),
                               workbench_.notices.onFailure("export"));
              });
}

} // namespace dltl::ui
