// The logs and workspaces opened lately.
#pragma once

#include <QObject>
#include <QStringList>

class QSettings;

namespace dltl::ui {

class RecentFiles : public QObject {
    Q_OBJECT

public:
    explicit RecentFiles(QSettings& settings) : settings_(settings) {}

    /// The latest first.
    QStringList paths() const;
    void add(const QString& path);
    void clear();

signals:
    void changed();

private:
    QSettings& settings_;
};

} // namespace dltl::ui
