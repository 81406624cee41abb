// What a window without a log shows: a way in for one's own file, the examples, and recent files.
#pragma once

#include <QWidget>

#include <functional>

class QAction;
class QVBoxLayout;

namespace dltl::ui {

class Actions;
class RecentFiles;

class StartPage : public QWidget {
public:
    using Open = std::function<void(const QString& path)>;

    StartPage(const Actions& actions, const QString& examplesFolder, RecentFiles& recentFiles,
              Open open);

private:
    QWidget* link(const QString& title, const QString& detail, const QString& path);
    void listRecentFiles();

    RecentFiles& recentFiles_;
    Open open_;
    QVBoxLayout* recent_;
};

} // namespace dltl::ui
