#pragma once

#include "base/qt_text.h"

#include <QFile>
#include <QFileSystemWatcher>

#include <vector>

namespace dltl::ui {

/// In place of the files watched before. A file that is replaced must be watched anew.
inline void watchOnly(QFileSystemWatcher& watcher, const std::vector<std::string>& paths) {
    if (const QStringList watched = watcher.files(); !watched.isEmpty())
        watcher.removePaths(watched);
    for (const std::string& path : paths)
        if (QFile::exists(core::qt(path)))
            watcher.addPath(core::qt(path));
}

} // namespace dltl::ui
