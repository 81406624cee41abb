// Takes files that are dropped anywhere in a window, even on widgets that accept text, or on
// the program's icon in macOS.
#include "panels.h"

#include <QApplication>
#include <QDialog>
#include <QDropEvent>
#include <QMimeData>
#include <QStringList>
#include <QTimer>

#include <utility>

namespace dltl::ui {
namespace {

QStringList filesIn(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    return paths;
}

class FileDrops : public QObject {
public:
    FileDrops(QWidget& window, std::function<void(const QStringList&)> open)
        : QObject(&window), window_(window), open_(std::move(open)) {
        window.setAcceptDrops(true);
        QApplication::instance()->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* target, QEvent* event) override {
        const QEvent::Type type = event->type();
        if (type == QEvent::FileOpen) {
            openSoon(static_cast<QFileOpenEvent*>(event)->file());
            return true;
        }
        if ((type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) ||
            !target->isWidgetType() ||
            qobject_cast<QDialog*>(static_cast<QWidget*>(target)->window()) != nullptr)
            return false;
        while (target != nullptr && target != &window_)
            target = target->parent();
        auto& drop = *static_cast<QDropEvent*>(event);
        const QStringList paths = filesIn(*drop.mimeData());
        if (target == nullptr || paths.isEmpty())
            return false;
        // Never a move, after which a file manager would delete the file.
        drop.setDropAction(Qt::CopyAction);
        drop.accept();
        if (type == QEvent::Drop)
            open_(paths);
        return true;
    }

private:
    /// Each file comes in an event of its own, but a log must be opened together with its rules.
    void openSoon(const QString& path) {
        if (droppedOnIcon_.isEmpty())
            QTimer::singleShot(0, this, [this] { open_(std::exchange(droppedOnIcon_, {})); });
        droppedOnIcon_.append(path);
    }

    QWidget& window_;
    std::function<void(const QStringList&)> open_;
    QStringList droppedOnIcon_;
};

} // namespace

void takeFileDrops(QWidget& window, std::function<void(const QStringList&)> open) {
    new FileDrops(window, std::move(open));
}

} // namespace dltl::ui
