// The functions that make each panel, bar, page and dialog, with the services that it needs. Their
// classes are private to their source files.
#pragma once

#include <QWidget>

#include <functional>
#include <memory>

class QAbstractItemModel;
class QMenuBar;
class QStatusBar;

namespace dltl::core {
struct Constraint;
}

namespace dltl::ui {

class Actions;
class Browsing;
class ConsoleSession;
class CurrentAnalysis;
class Document;
class Explaining;
class Graphs;
class History;
class IdlePartsSearch;
class Inspection;
class Lanes;
class LiveCheck;
class LogImport;
class Modelling;
class Notices;
class Propositions;
class RecentFiles;
class Requests;
class RuleChecks;
class Scoping;

/// A panel that computes only while it is in view.
class WatchedPanel : public QWidget {
public:
    virtual void setWatched(bool isWatched) = 0;
};

// The centre of the work area, from top to bottom.
QWidget* makeScopeBar(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
                      Lanes& lanes, Actions& actions);
QWidget* makeFormulaBar(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
                        RuleChecks& ruleChecks, const IdlePartsSearch& idleParts, Lanes& lanes,
                        Notices& notices, Requests& requests, Actions& actions);
QWidget* makeModelBar(Document& document, const LiveCheck& live, Modelling& modelling,
                      Actions& actions);
QWidget* makeTraceBrowser(Document& document, const Scoping& scoping, const LiveCheck& live,
                          Browsing& browsing, Inspection& inspection, const Explaining& explaining,
                          Requests& requests, Actions& actions);

// The docked panels.
QWidget* makeRulesPanel(Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                        Notices& notices, Requests& requests, Actions& actions);
QAbstractItemModel* makeRulesModel(Document& document, const RuleChecks& ruleChecks,
                                   QObject* parent);
QWidget* makeHistoryPanel(LiveCheck& live, History& history, Actions& actions);
QWidget* makeLogPanel(const Document& document, Lanes& lanes, Notices& notices, Requests& requests);
QWidget* makeMacroPanel(Document& document, const LiveCheck& live, Lanes& lanes, Requests& requests,
                        Actions& actions);
QWidget* makeDetailsPanel(const Browsing& browsing, Requests& requests);
QWidget* makeWhyPanel(Browsing& browsing, const Explaining& explaining);
QWidget* makeModelPanel(const Document& document, LiveCheck& live, Modelling& modelling,
                        Actions& actions);
QWidget* makeConsolePanel(const Document& document, const Propositions& propositions,
                          ConsoleSession& console);
QWidget* makePropositionsPanel(Document& document, Graphs& graphs, Propositions& propositions,
                               Requests& requests, Actions& actions);
QWidget* makeProblemsPanel(const Document& document, const Propositions& propositions,
                           LiveCheck& live, const RuleChecks& ruleChecks, Requests& requests);
QWidget* makeImportReportPanel(const Document& document, Actions& actions);
QWidget* makeEventsPanel(Browsing& browsing, Inspection& inspection, Requests& requests,
                         Actions& actions);
QWidget* makeFormulaTreePanel(const LiveCheck& live, const Browsing& browsing,
                              Inspection& inspection);
QWidget* makeOperatorsPanel(Requests& requests);
WatchedPanel* makeChartsPanel(const Document& document, LiveCheck& live,
                              const RuleChecks& ruleChecks, Browsing& browsing, Lanes& lanes,
                              Notices& notices, Actions& actions);
WatchedPanel* makeComparePanel(const Document& document, const RuleChecks& ruleChecks,
                               const LiveCheck& live, Browsing& browsing, Lanes& lanes);
WatchedPanel* makeMapPanel(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
                           Browsing& browsing, Lanes& lanes, Notices& notices, Requests& requests,
                           Actions& actions);
WatchedPanel* makeGraphPanel(Document& document, Graphs& graphs, const Propositions& propositions,
                             Browsing& browsing, const Inspection& inspection, Lanes& lanes,
                             Notices& notices, Requests& requests, Actions& actions,
                             const QString& examplesFolder);
WatchedPanel* makeSharedFactorsPanel(const Document& document, LiveCheck& live, Browsing& browsing,
                                     Lanes& lanes);
WatchedPanel* makeSimilarRulesPanel(const Document& document, LiveCheck& live, Browsing& browsing,
                                    Lanes& lanes);

// The dialogs.
enum class FilterKind { Attribute, Date, End, Formula };
/// A log must be open. The dialog closes if another is.
void openFilterDialog(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
                      Lanes& lanes, FilterKind kind, QWidget& parent);
/// A log must be open. The form closes if another is. `start` picks its template and activities.
void openRuleForm(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
                  Lanes& lanes, Requests& requests, QWidget& parent,
                  const core::Constraint* start = nullptr);

// The frame, and the pages that stand in for the work area.
using OpenFile = std::function<void(const QString& path)>;
QWidget* makeStartPage(const Actions& actions, const QString& examplesFolder,
                       RecentFiles& recentFiles, const OpenFile& open);
QWidget* makeImportPage(LogImport& import);
QWidget* makeNoticeBar(Notices& notices);
QStatusBar* makeStatusLine(const Document& document, const Lanes& lanes, const Notices& notices,
                           QAction* cancel);
void showCommandSearch(QWidget& window, const Actions& actions);
/// At a page such as "language.md". It makes the `window` if that is null.
void showManual(std::unique_ptr<QWidget>& window, const QString& link);
void takeFileDrops(QWidget& window, std::function<void(const QStringList&)> open);
void fillMenus(QMenuBar& bar, const Actions& actions, RecentFiles& recentFiles,
               const OpenFile& open);
std::unique_ptr<QObject> watchDisk(const Document& document, LogImport& import, Notices& notices,
                                   Requests& requests);

} // namespace dltl::ui
