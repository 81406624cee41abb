#include "files/recent_files.h"

#include <QSettings>

namespace dltl::ui {
namespace {

constexpr const char* key = "recentFiles";

} // namespace

QStringList RecentFiles::paths() const {
    return settings_.value(key).toStringList();
}

void RecentFiles::add(const QString& path) {
    constexpr qsizetype mostKept = 8;
    QStringList kept = paths();
    kept.removeAll(path);
    kept.prepend(path);
    settings_.setValue(key, kept.mid(0, mostKept));
    emit changed();
}

void RecentFiles::clear() {
    settings_.remove(key);
    emit changed();
}

} // namespace dltl::ui
