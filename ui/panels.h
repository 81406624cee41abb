// The functions that make each panel, bar, page and dialog, with the services that it needs. Their
// classes are private to their source files.
#pragma once

#include <QWidget>

#include <functional>
#include <memory>

class QAbstractItemModel;
class QMenuBar;

namespace dltl::ui {

class Actions;
class Browsing;
class ConsoleSession;
class CurrentAnalysis;
class Document;
class Explaining;
class FindingBrowsing;
class Findings;
class Graphs;
class History;
class IdlePartsSearch;
class Inspection;
class Lane;
class Lanes;
class LiveCheck;
class LogImport;
class Modelling;
class Navigation;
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

// The analyst's pages. Logic has a header of its own.
QWidget* makeOverviewPage(Document& document, const CurrentAnalysis& analysis,
                          const Scoping& scoping, const RuleChecks& ruleChecks,
                          const Findings& findings, Browsing& browsing, Navigation& navigation,
                          Lanes& lanes, Notices& notices, Actions& actions);
QWidget* makeRulesPage(Document& document, const Propositions& propositions, LiveCheck& live,
                       const RuleChecks& ruleChecks, Navigation& navigation, Lanes& lanes,
                       Notices& notices, Requests& requests, Actions& actions);
QWidget* makeFindingsPage(Document& document, Findings& findings, FindingBrowsing& list,
                          Browsing& browsing, Navigation& navigation, Lanes& lanes,
                          Notices& notices, Requests& requests, Actions& actions);
QWidget* makeCasesPage(Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                       const Findings& findings, Browsing& browsing, Lanes& lanes, Notices& notices,
                       Requests& requests);
QWidget* makeMapPage(const Document& document, LiveCheck& live, Browsing& browsing,
                     Navigation& navigation, History& history, Requests& requests, Lanes& lanes,
                     Notices& notices, Actions& actions);
QWidget* makeDataPage(Document& document, LogImport& import, Lanes& lanes, Notices& notices,
                      Actions& actions);

// Parts of one of those.
QWidget* makeRuleOutcomes(const Document& document, const RuleChecks& ruleChecks,
                          const Findings& findings, Navigation& navigation, Actions& actions);
QWidget* makeSuggestedRules(Document& document, const CurrentAnalysis& analysis,
                            const RuleChecks& ruleChecks, Navigation& navigation, Lanes& lanes,
                            Notices& notices);
QWidget* makeRuleEditor(Document& document, const Propositions& propositions, LiveCheck& live,
                        Navigation& navigation, Actions& actions);
WatchedPanel* makeRuleFigures(Document& document, LiveCheck& live, Navigation& navigation,
                              Lanes& lanes, Notices& notices);
QWidget* makeSettingsCards(Document& document, LogImport& import, Lanes& lanes, Notices& notices);

// Parts that pages share.
QWidget* makeRuleGallery(const Document& document, Navigation& navigation, bool showsSentences);
QWidget* makeRuleList(const QString& name, Document& document, LiveCheck& live,
                      const RuleChecks& ruleChecks, Requests& requests, Actions& actions);
QAbstractItemModel* makeRulesModel(Document& document, const RuleChecks& ruleChecks,
                                   QObject* parent);
QWidget* makeRuleChoice(const Document& document, LiveCheck& live);
/// Shown while only some cases are listed. `tellsAll` is for a page without a search and outcome
/// buttons.
QWidget* makeCaseNarrowing(Browsing& browsing, const QString& name, bool tellsAll);
QWidget* makeCaseSearch(const QString& name, const QString& placeholder, Browsing& browsing,
                        Requests& requests);
WatchedPanel* makeCausesPanel(Document& document, LiveCheck& live, Navigation& navigation,
                              Lanes& lanes, const QString& name);

// The centre of Logic, from top to bottom.
QWidget* makeFormulaBar(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
                        RuleChecks& ruleChecks, const IdlePartsSearch& idleParts, Notices& notices,
                        Requests& requests, Actions& actions);
QWidget* makeModelBar(Document& document, const LiveCheck& live, Modelling& modelling,
                      Actions& actions);
QWidget* makeTraceBrowser(Document& document, const Scoping& scoping, const LiveCheck& live,
                          Browsing& browsing, Inspection& inspection, const Explaining& explaining,
                          Requests& requests, Actions& actions);

// Its docked panels.
QWidget* makeHistoryPanel(LiveCheck& live, History& history, Requests& requests, Actions& actions);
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
WatchedPanel* makeGraphPanel(Document& document, Graphs& graphs, const Propositions& propositions,
                             Browsing& browsing, const Inspection& inspection, Lanes& lanes,
                             Notices& notices, Requests& requests, Actions& actions,
                             const QString& examplesFolder);
WatchedPanel* makeSimilarRulesPanel(Document& document, LiveCheck& live, Navigation& navigation,
                                    Lanes& lanes);

// The dialogs.
enum class FilterKind { Attribute, Date, End, Formula };
/// A log must be open. The dialog closes if another is.
void openFilterDialog(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
                      Lanes& lanes, FilterKind kind, QWidget& parent);
// The frame, and the pages that stand in for the seven.
using OpenFile = std::function<void(const QString& path)>;
QWidget* makeStartPage(const Actions& actions, const QString& examplesFolder,
                       RecentFiles& recentFiles, const OpenFile& open);
QWidget* makeImportPage(LogImport& import);
QWidget* makeNoticeBar(Notices& notices);
/// It adds the action `page.NAME` for each page.
QWidget* makeRail(Navigation& navigation, Actions& actions);
QWidget* makeTopBar(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
                    Navigation& navigation, Lanes& lanes, Actions& actions);
/// It floats over the foot of the window, while there is work under way or a remark.
void addStatusNote(QWidget& window, const Lanes& lanes, const Notices& notices, QAction* cancel);
void addRuleCommands(QWidget& window, Document& document, LiveCheck& live, Navigation& navigation,
                     Notices& notices, Requests& requests, Actions& actions);
/// For the table or the chart that has the focus.
void addViewExport(QWidget& window, const Document& document, Lane& lane, Notices& notices,
                   Actions& actions);
void showCommandSearch(QWidget& window, const Actions& actions);
/// At a page such as "language.md". It makes the `window` if that is null.
void showManual(std::unique_ptr<QWidget>& window, const QString& link);
void takeFileDrops(QWidget& window, std::function<void(const QStringList&)> open);
void fillMenus(QMenuBar& bar, const Actions& actions, RecentFiles& recentFiles,
               const OpenFile& open);
std::unique_ptr<QObject> watchDisk(const Document& document, LogImport& import, Notices& notices,
                                   Requests& requests);

} // namespace dltl::ui
