// The logs and workspaces opened lately.
#pragma once

#include <QObject>
#include <QSettings>

namespace dltl::ui {

class RecentFiles : public QObject {
    Q_OBJECT

public:
    explicit RecentFiles(QSettings& settings) : settings_(settings) {}

    /// The latest first.
    QStringList paths() const { return settings_.value(key).toStringList(); }
    void add(const QString& path) {
        QStringList kept = paths();
        kept.removeAll(path);
        kept.prepend(path);
        settings_.setValue(key, kept.mid(0, mostKept));
        emit changed();
    }
    void clear() {
        settings_.remove(key);
        emit changed();
    }

signals:
    void changed();

private:
    static constexpr const char* key = "recentFiles";
    static constexpr qsizetype mostKept = 8;

    QSettings& settings_;
};

} // namespace dltl::ui
