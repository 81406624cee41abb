#pragma once

#include "base/qt_text.h"

#include <QFileInfo>
#include <QFileSystemWatcher>

#include <span>
#include <vector>

namespace dltl::ui {

/// In place of the files watched before. A file that is replaced must be watched anew.
inline void watchOnly(QFileSystemWatcher& watcher, const std::vector<std::string>& paths) {
    if (const QStringList watched = watcher.files(); !watched.isEmpty())
        watcher.removePaths(watched);
    constexpr std::size_t mostWatched = 100; // Synthea writes a file for each patient.
    for (const std::string& path : std::span(paths).last(std::min(paths.size(), mostWatched)))
        if (QFileInfo(core::qt(path)).isFile())
            watcher.addPath(core::qt(path));
}

} // namespace dltl::ui
