// The workbench's window.
#pragma once

#include "files/exporting.h"
#include "files/file_opener.h"
#include "files/recent_files.h"
#include "files/recovery.h"
#include "files/saving.h"
#include "state/workbench.h"
#include "widgets/actions.h"

#include <QMainWindow>
#include <QSettings>

class QActionGroup;
class QStackedWidget;

namespace dltl::ui {

class LogicPage;

class MainWindow : public QMainWindow {
public:
    /// `userFolder` is for settings, history and unsaved work.
    MainWindow(const QString& userFolder, const QString& examplesFolder);
    ~MainWindow() override;

    void open(const QStringList& paths) { opener_.open(paths); }
    Workbench& workbench() { return workbench_; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addPages();
    void addFileActions();
    void addViewActions();
    void addHelpActions();
    void showPage();
    void showTitle();
    void showAbout();

    QSettings settings_;
    Workbench workbench_;
    Actions actions_{*this};
    RecentFiles recentFiles_{settings_};
    Saving saving_;
    ScriptLoader scripts_;
    FileOpener opener_;
    Recovery recovery_;
    std::unique_ptr<QObject> diskWatch_;
    Exporting exporting_;
    QStackedWidget* pages_ = nullptr; ///< The seven in the order of `Page`, and then these two.
    QWidget* startPage_ = nullptr;
    QWidget* importPage_ = nullptr;
    LogicPage* logic_ = nullptr;
    /// Made when it is first asked for. As a child, it could not be read while a dialog is open.
    std::unique_ptr<QWidget> manual_;
    QWidget* topBar_ = nullptr;
    QActionGroup* pageActions_ = nullptr; ///< Disabled during an import.
    QTimer loadingDelay_;                 ///< A log that loads at once needs no page of progress.
    bool mayClose_ = false;
};

} // namespace dltl::ui
