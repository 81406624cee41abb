#include "window/main_window.h"

#include "editor/highlighter.h"
#include "logic/logic_page.h"
#include "panels.h"
#include "widgets/controls.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QFileInfo>
#include <QLayout>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QStackedWidget>

namespace dltl::ui {

MainWindow::MainWindow(const QString& userFolder, const QString& examplesFolder)
    : settings_(userFolder + "/settings.ini", QSettings::IniFormat),
      workbench_(userFolder, examplesFolder),
      saving_(*this, workbench_.document, workbench_.consent, workbench_.history,
              workbench_.reviews, workbench_.notices, recentFiles_),
      scripts_(workbench_.document, workbench_.import, workbench_.consent, workbench_.live,
               workbench_.console, workbench_.navigation, workbench_.lanes, workbench_.notices,
               workbench_.requests),
      opener_(*this, workbench_.document, workbench_.import, workbench_.consent, workbench_.graphs,
              workbench_.propositions, workbench_.findings, workbench_.findingBrowsing,
              workbench_.navigation, workbench_.lanes, workbench_.notices, workbench_.requests,
              workbench_.examplesFolder, scripts_, saving_, recentFiles_),
      recovery_(workbench_.document, workbench_.reviews, workbench_.lanes, workbench_.notices,
                workbench_.userFolder, opener_),
      diskWatch_(watchDisk(workbench_.document, workbench_.import, workbench_.notices,
                           workbench_.requests)),
      exporting_(*this, workbench_.document, workbench_.live, workbench_.ruleChecks,
                 workbench_.browsing, workbench_.findings, workbench_.findingBrowsing,
                 workbench_.lanes, workbench_.notices, actions_) {
    setWindowIcon(icon("workbench"));
    takeFileDrops(*this, [this](const QStringList& paths) { open(paths); });
    addFileActions();
    addHelpActions();
    addRuleCommands(*this, workbench_.document, workbench_.live, workbench_.navigation,
                    workbench_.notices, workbench_.requests, actions_);
    addPages();
    addViewActions();
    pageActions_ = new QActionGroup(this);
    pageActions_->setExclusive(false);
    for (QAction* action : actions_.all())
        if (!QStringList{"file", "work", "theme", "help"}.contains(
                action->objectName().section('.', 0, 0)) &&
            action->actionGroup() == nullptr)
            pageActions_->addAction(action);
    fillMenus(*menuBar(), actions_, recentFiles_, [this](const QString& path) { open({path}); });

    if (!restoreGeometry(settings_.value("geometry").toByteArray()))
        resize(QSize(100 * fontMetrics().height(), 60 * fontMetrics().height())
                   .boundedTo(screen()->availableSize() - QSize(8, 2 * fontMetrics().height())));
    logic_->restoreLayout(settings_.value("layout").toByteArray());

    loadingDelay_.setSingleShot(true);
    loadingDelay_.setInterval(200);
    connect(&loadingDelay_, &QTimer::timeout, this,
            [this] { pages_->setCurrentWidget(importPage_); });
    connect(&workbench_.import, &LogImport::changed, this, &MainWindow::showPage);
    connect(&workbench_.navigation, &Navigation::changed, this, &MainWindow::showPage);
    connect(&workbench_.requests, &Requests::panelRequested, this, [this](const QString& id) {
        workbench_.navigation.show(Page::Logic);
        logic_->bringForward(id);
    });
    connect(&workbench_.document, &Document::modelChanged, this, &MainWindow::showPage);
    connect(&workbench_.document, &Document::changed, this, &MainWindow::showTitle);
    connect(&workbench_.console, &ConsoleSession::ended, this, &MainWindow::close);
    workbench_.navigation.startAt(Page::Overview);
    showTitle();
    startPage_->setFocus();
}

void MainWindow::addPages() {
    Document& document = workbench_.document;
    LiveCheck& live = workbench_.live;
    const RuleChecks& ruleChecks = workbench_.ruleChecks;
    Findings& findings = workbench_.findings;
    Browsing& browsing = workbench_.browsing;
    Navigation& navigation = workbench_.navigation;
    Lanes& lanes = workbench_.lanes;
    Notices& notices = workbench_.notices;
    Requests& requests = workbench_.requests;

    QWidget* rail = makeRail(navigation, actions_);
    topBar_ =
        makeTopBar(document, workbench_.analysis, workbench_.scoping, navigation, lanes, actions_);
    pages_ = new QStackedWidget;
    for (QWidget* page : std::initializer_list<QWidget*>{
             makeOverviewPage(document, workbench_.analysis, workbench_.scoping, ruleChecks,
                              findings, browsing, navigation, lanes, notices, actions_),
             makeRulesPage(document, workbench_.propositions, live, ruleChecks, navigation, lanes,
                           notices, requests, actions_),
             makeFindingsPage(document, findings, workbench_.findingBrowsing, browsing, navigation,
                              lanes, notices, requests, actions_),
             makeCasesPage(document, live, ruleChecks, findings, browsing, lanes, notices,
                           requests),
             makeMapPage(document, live, browsing, navigation, workbench_.history, requests, lanes,
                         notices, actions_),
             logic_ = new LogicPage(workbench_, actions_),
             makeDataPage(document, workbench_.import, lanes, notices, actions_),
             startPage_ = makeStartPage(actions_, workbench_.examplesFolder, recentFiles_,
                                        [this](const QString& path) { open({path}); }),
             importPage_ = makeImportPage(workbench_.import)})
        pages_->addWidget(page);

    auto* beside = new QWidget;
    stack(*beside, {topBar_, makeNoticeBar(notices), pages_}, pages_);
    setCentralWidget(fieldRow({rail, beside}));
    centralWidget()->layout()->setSpacing(0);
    addStatusNote(*centralWidget(), lanes, notices, actions_["work.cancel"]);
}

MainWindow::~MainWindow() {
    // The widgets read the workbench, which as a member would go before them.
    delete centralWidget();
}

void MainWindow::addFileActions() {
    actions_.add({"file.open", "&Open…", QKeySequence::Open, "open"},
                 [this] { opener_.askForFiles(); });
    actions_.add({"file.database", "Connect to a &Database…"},
                 [this] { opener_.askForDatabase(); });
    actions_.add({"file.synthea", "Open a S&ynthea Folder…"}, [this] {
        askForFolder(*this, {"Synthea's Output", workbench_.document.folder()},
                     [this](const QString& path) { open({path}); });
    });
    actions_.add({"file.refresh", "Re&fresh the Log", Qt::Key_F5},
                 [this] { opener_.readLogAgain(); });
    actions_.add({"file.append", "A&ppend a Newer Export to the Log…"},
                 [this] { opener_.askForNewerExport(true); });
    actions_.add({"file.newer", "Replace the Log with a &Newer Export…"},
                 [this] { opener_.askForNewerExport(false); });
    actions_.add({"file.rules", "Import R&ules…"}, [this] {
        opener_.askForFiles("Rules and Declare models (*.rules *.rules.txt *.decl)");
    });
    actions_.add({"file.model", "Open a Process &Model…"}, [this] {
        opener_.askForFiles("Petri nets, Synthea modules and HOA (*.pnml *.apnml *.json *.hoa)");
    });
    actions_.add({"file.options", "Change &How the Log Is Read…"},
                 [this] { opener_.changeImportOptions(); });
    actions_.add({"file.save", "&Save the Workspace", QKeySequence::Save},
                 [this] { saving_.save(); });
    actions_.add({"file.saveAs", "Save the Workspace &As…", QKeySequence("Ctrl+Shift+S")},
                 [this] { saving_.saveAs(); });
    actions_.add({"file.close", "&Close the Workspace", QKeySequence("Ctrl+W")},
                 [this] { opener_.closeWorkspace(); });
    actions_.add({"file.quit", "&Quit", QKeySequence("Ctrl+Q")}, [this] { close(); });
    actions_.add({"work.cancel", "Cancel", Qt::Key_Escape, "close"}, [this] {
        workbench_.import.isActive() ? workbench_.import.abandon() : workbench_.lanes.cancel();
    });

    actions_.add({"edit.find", "&Search", QKeySequence::Find},
                 [this] { emit workbench_.requests.searchRequested(); });

    QUndoStack& edits = workbench_.document.undoStack();
    QAction* undo =
        actions_.add({"edit.undo", "&Undo", QKeySequence::Undo}, [&edits] { edits.undo(); });
    QAction* redo =
        actions_.add({"edit.redo", "&Redo", QKeySequence::Redo}, [&edits] { edits.redo(); });
    redo->setShortcuts(QKeySequence::Redo);
    const auto showEdits = [=, &edits] {
        undo->setText("&Undo " + withoutMnemonics(edits.undoText()));
        redo->setText("&Redo " + withoutMnemonics(edits.redoText()));
        undo->setEnabled(edits.canUndo());
        redo->setEnabled(edits.canRedo());
    };
    connect(&edits, &QUndoStack::indexChanged, undo, showEdits);
    showEdits();
}

void MainWindow::addViewActions() {
    QAction* lock = actions_.add({"layout.lock", "&Lock the Layout"}, [] {});
    lock->setCheckable(true);
    connect(lock, &QAction::toggled, this, [this](bool isLocked) {
        settings_.setValue("isLocked", isLocked);
        logic_->setLocked(isLocked);
    });
    lock->setChecked(settings_.value("isLocked", true).toBool());
    actions_.add({"layout.reset", "&Reset the Layout"}, [this] { logic_->resetLayout(); });

    auto* themes = new QActionGroup(this);
    for (const auto& [theme, id, text] :
         {std::tuple{Theme::System, "theme.system", "As the &System Has Them"},
          {Theme::Light, "theme.light", "&Light"},
          {Theme::Dark, "theme.dark", "&Dark"}}) {
        QAction* action =
            themes->addAction(actions_.add({id, text}, [this, chosen = theme, name = id] {
                settings_.setValue("colours", name);
                applyTheme(chosen);
            }));
        action->setCheckable(true);
        if (settings_.value("colours", "theme.system") == id) {
            action->setChecked(true);
            applyTheme(theme);
        }
    }
}

void MainWindow::addHelpActions() {
    for (const auto& [name, text, keys] :
         {std::tuple{"tutorial", "&Tutorial", QKeySequence()},
          {"cookbook", "Cook&book of Rules", QKeySequence()},
          {"language", "&Language Reference", QKeySequence(Qt::Key_F1)}}) {
        actions_.add({QString("help.") + name, text, keys},
                     [this, page = name + QString(".md")] { showManual(manual_, page); });
    }
    actions_.add({"help.commands", "Find a &Command…", QKeySequence("Ctrl+Shift+P")},
                 [this] { showCommandSearch(*this, actions_); });
    actions_.add({"help.about", "&About DLTL Workbench"}, [this] { showAbout(); });
}

void MainWindow::showPage() {
    const LogImport& import = workbench_.import;
    const Document& document = workbench_.document;
    if (import.isActive() && !import.isAsking()) {
        if (!loadingDelay_.isActive())
            loadingDelay_.start();
        return;
    }
    loadingDelay_.stop();
    const bool isBlank = document.workspace() == core::Workspace{} && document.path().isEmpty();
    const Page chosen = workbench_.navigation.page();
    QWidget* page = import.isActive() ? importPage_
                    : isBlank && chosen == Page::Overview
                        ? startPage_
                        : pages_->widget(static_cast<int>(chosen));
    topBar_->setVisible(page != importPage_ && page != startPage_);
    const bool isNew = page != pages_->currentWidget();
    pages_->setCurrentWidget(page);
    if (isNew || (page == importPage_ && !page->isAncestorOf(focusWidget())))
        page->setFocus();

    pageActions_->setEnabled(!import.isActive());
    for (const char* id : {"file.save", "file.saveAs", "file.close"})
        actions_[id]->setEnabled(!import.isActive() && !isBlank);
    const OpenLogPtr log = import.isActive() ? nullptr : document.ownLog();
    for (const char* id : {"file.rules", "file.newer", "file.refresh"})
        actions_[id]->setEnabled(log != nullptr);
    actions_["file.append"]->setEnabled(log &&
                                        log->events->origin().format == core::LogFormat::Table);
    actions_["file.options"]->setEnabled(log && !log->events->isClassic());
}

void MainWindow::showTitle() {
    const Document& document = workbench_.document;
    const core::Workspace& workspace = document.workspace();
    QString name =
        document.path().isEmpty()
            ? fileNameOf(workspace.log.path.empty() ? workspace.model : workspace.log.path)
            : QFileInfo(document.path()).fileName();
    // Doubled, the placeholder stands for itself.
    name.replace("[*]", "[*][*]");
    setWindowTitle(name + "[*]" + (name.isEmpty() ? "" : " – ") + "DLTL Workbench");
    setWindowModified(document.isModified());
}

void MainWindow::showAbout() {
    auto* box = new QMessageBox(this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle("About DLTL Workbench");
    box->setIconPixmap(windowIcon().pixmap(QSize(64, 64), devicePixelRatioF()));
    box->setText("<h3>DLTL Workbench " DLTL_VERSION "</h3>");
    box->setInformativeText(
        QString(
            "Checks event logs against rules in DLTL, a temporal logic due to Couvreur and "
            "Ezpeleta.\n\nFree software under the GNU General Public License, version 3 or later. "
            "It comes with no warranty.\n\nRuns on Qt %1. Formulas are coloured by %2.")
            .arg(qVersion(), highlighterName()));
    box->open();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    // What is being typed into a field counts once the field is left.
    if (QWidget* field = qobject_cast<QLineEdit*>(focusWidget()))
        field->clearFocus();
    if (exporting_.isBusy()) {
        event->ignore();
        return workbench_.notices.warn(
            "export", "The window stays open, because an export is under way. Esc cancels it.");
    }
    if (!mayClose_ && workbench_.document.isModified()) {
        event->ignore();
        return saving_.beforeLeaving([this] {
            mayClose_ = true;
            close();
        });
    }
    workbench_.history.keepDraft();
    workbench_.lanes.cancel();
    recovery_.dropCopy();
    settings_.setValue("geometry", saveGeometry());
    settings_.setValue("layout", logic_->layoutState());
}

} // namespace dltl::ui
