// Takes files that are dropped anywhere in a window, even on widgets that accept text, or on
// the program's icon in macOS.
#pragma once

#include <QObject>
#include <QStringList>

#include <functional>

class QWidget;

namespace dltl::ui {

class FileDrops : public QObject {
public:
    FileDrops(QWidget& window, std::function<void(const QStringList&)> open);

protected:
    bool eventFilter(QObject* target, QEvent* event) override;

private:
    void openSoon(const QString& path);

    QWidget& window_;
    std::function<void(const QStringList&)> open_;
    QStringList droppedOnIcon_;
};

} // namespace dltl::ui
