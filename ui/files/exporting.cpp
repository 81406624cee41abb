#include "files/exporting.h"

#include "base/ranges.h"
#include "base/text.h"
#include "files/pdf_report.h"
#include "panels.h"
#include "views/exports.h"
#include "views/result_words.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"

#include <QAction>
#include <QDesktopServices>
#include <QUrl>

namespace dltl::ui {

using core::ResultFormat;

Exporting::Exporting(QWidget& window, Document& document, const LiveCheck& live,
                     RuleChecks& ruleChecks, const Browsing& browsing, Findings& findings,
                     const FindingBrowsing& findingBrowsing, Lanes& lanes, Notices& notices,
                     Actions& actions)
    : window_(window), document_(document), live_(live), ruleChecks_(ruleChecks),
      browsing_(browsing), findings_(findings), findingBrowsing_(findingBrowsing),
      notices_(notices), actions_(actions), lane_(lanes, "Exporting") {
    const auto results = [this](ResultFormat format) {
        return [=, this] { withResults(std::bind_front(&Exporting::exportResults, this, format)); };
    };
    const auto report = [this](bool isPdf) {
        return [=, this] { withResults(std::bind_front(&Exporting::saveReport, this, isPdf)); };
    };
    actions.add({"export.findings", "The Listed &Findings, to Excel or as CSV…",
                 QKeySequence("Ctrl+Shift+E")},
                [this] { exportFindings(); });
    actions.add({"export.rules", "The Ru&les and Their Settings…"}, [this] { exportRules(); });
    actions.add({"reviews.import", "Take Back Re&views from a Findings File…"}, [this] {
        askToOpen(window_,
                  {"Take Back Reviews", document_.folder(), {"Findings (*.xlsx *.csv *.jsonl)"}},
                  [this](const QStringList& paths) { findings_.importReviews(paths.first()); });
    });
    addViewExport(window, document, lane_, notices, actions);
    actions.add({"export.traces", "The Lis&ted Cases as a Log…", QKeySequence("Ctrl+E"), "export"},
                [this] { exportTraces(); });
    actions.add({"export.byTrace", "&Verdicts as CSV, a Row per Case…"},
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
    connect(&findingBrowsing, &FindingBrowsing::changed, this, &Exporting::enableActions);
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
    actions_["export.findings"]->setEnabled(!findingBrowsing_.isStale() &&
                                            !document_.rules().empty());
    for (const char* id : {"export.rules", "reviews.import"})
        actions_[id]->setEnabled(!document_.rules().empty());
    const bool hasResults = document_.isShowingOwnLog() &&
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
    if (!rows.empty() && document_.isShowingOwnLog())
        use(rows);
}

std::function<void(const std::string&)> Exporting::announcing(const QString& path) {
    return [this, path](const std::string& caveat) {
        emit notices_.posted(
            {"export",
             caveat.empty() ? core::Severity::Note : core::Severity::Warning,
             ("Saved " + path + ". " + qt(caveat)).trimmed(),
             {{"Open It", [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }}}});
    };
}

void Exporting::exportFindings() {
    const FindingListingPtr listing = findingBrowsing_.listing();
    // Open is only the queue of work. What has left it is what an auditor most wants to hand on.
    core::FindingQuery query = listing->query;
    query.view = query.view == core::FindingView::Open ? core::FindingView::All : query.view;
    askToSave(
        window_,
        {"Export " + counted(listing->list.counts[static_cast<std::size_t>(query.view)], "Finding"),
         document_.proposedPath("-findings"),
         {"Excel workbook (*.xlsx)", "CSV table (*.csv)", "JSON lines (*.jsonl)"}},
        [this, listing, query](const QString& path) {
            lane_.computeNext(
                [=](core::Job& job, core::Evaluator& evaluator) {
                    return core::saveFindings(*listing->findings, query, path.toStdString(),
                                              evaluator, job);
                },
                announcing(path),
                [this](const core::Diagnostic& fault) {
                    notices_.fail("export", withFieldNames(fault));
                });
        });
}

void Exporting::exportRules() {
    askToSave(window_, {"Export the Rules", document_.proposedPath(".rules"), {"Rules (*.rules)"}},
              [this](const QString& path) {
                  lane_.computeNext(
                      [workspace = document_.workspace(), path](core::Job&) {
                          return core::saveRules(workspace, path.toStdString());
                      },
                      announcing(path), notices_.onFailure("export"));
              });
}

void Exporting::exportTraces() {
    const ListingPtr listing = browsing_.listing();
    QStringList filters = {"MOD log (*.mod *.mod.gz)", "XES log (*.xes *.xes.gz)",
                           "CSV log (*.csv *.csv.gz *.tsv)"};
    filters.move(static_cast<int>(listing->events().origin().format), 0);
    const auto write = [this, listing](const QString& path) {
        lane_.computeNext(
            [listing, path, own = document_.ownLog()](core::Job& job) {
                return core::saveTraces(*listing, own, path.toStdString(), job);
            },
            [this, listing, path](const std::vector<core::Diagnostic>& notes) {
                QString text =
                    "Saved " + counted(listing->list.traces.count(), "case") + " in " + path + '.';
                for (const core::Diagnostic& note : notes)
                    text += ' ' + withFieldNames(note);
                notices_.note("export", text);
            },
            notices_.onFailure("export"));
    };
    askToSave(window_,
              {"Export " + counted(listing->list.traces.count(), "Case"),
               document_.proposedPath("-cases"), filters},
              write);
}

void Exporting::exportResults(ResultFormat format, const std::vector<core::CheckedRule>& rows) {
    QString caveat;
    try {
        caveat = qt(core::exportCaveat(rows));
    } catch (const core::Failure& failure) {
        return notices_.onFailure("export")(failure.diagnostic());
    }
    const auto write = [this, format, caveat, rows](const QString& path) {
        lane_.computeNext(
            [=](core::Job&) { return core::exportResults(rows, format, path.toStdString()); },
            [this, caveat](const std::vector<std::string>& paths) {
                notices_.note("export",
                              ("Saved " + qt(core::join(paths, ", ")) + ". " + caveat).trimmed());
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
    askToTick(window_,
              {"Columns in the Report",
               "A report shows case ids, activities, times and the columns that a rule reads. "
               "Tick any others whose values its readers may see.",
               core::transformed(document_.events()->columns(), &core::Column::name),
               document_.workspace().shownColumns},
              std::bind_front(&Document::setShownColumns, &document_));
}

void Exporting::saveReport(bool isPdf, const std::vector<core::CheckedRule>& rows) {
    const auto write = [this, rows](const QString& path) {
        if (!findings_.isCurrent())
            return notices_.fail("export", "No report was saved. " + findings_.fault());
        lane_.computeNext(
            [rows, path, findings = findings_.snapshot()](core::Job& job,
                                                          core::Evaluator& evaluator) {
                const auto render = [&](const core::Report& report) {
                    return path.endsWith(".pdf", Qt::CaseInsensitive) ? pdfOf(report, job)
                                                                      : core::htmlOf(report);
                };
                return core::saveReport(*findings, rows, path.toStdString(), render, evaluator,
                                        job);
            },
            announcing(path), notices_.onFailure("export"));
    };
    QStringList filters = {"Web page (*.html)", "PDF (*.pdf)"};
    filters.move(isPdf ? 1 : 0, 0);
    askToSave(window_, {"Save a Report", document_.proposedPath("-report"), filters},
              [this, write](const QString& path) { findings_.whenSettled([=] { write(path); }); });
}

} // namespace dltl::ui
