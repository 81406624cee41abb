// Where each command stands in the menu bar.
#pragma once

#include <QString>

#include <functional>

class QMenuBar;

namespace dltl::ui {

class Actions;
class RecentFiles;

void fillMenus(QMenuBar& bar, const Actions& actions, RecentFiles& recentFiles,
               const std::function<void(const QString& path)>& open);

} // namespace dltl::ui
