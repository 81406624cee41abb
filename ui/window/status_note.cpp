// Work under way, and passing remarks.
#include "panels.h"
#include "state/notices.h"
#include "widgets/actions.h"
#include "widgets/cards.h"
#include "widgets/text.h"

#include <QPainter>
#include <QProgressBar>
#include <QToolButton>

namespace dltl::ui {
namespace {

class StatusNote : public QWidget {
public:
    StatusNote(QWidget& window, const Lanes& lanes, const Notices& notices, QAction* cancel)
        : QWidget(&window), lanes_(lanes) {
        constexpr int remarkMilliseconds = 7'000;
        constexpr int tickMilliseconds = 300; // Work that ends sooner never shows.
        progress_->setTextVisible(false);
        progress_->setFixedSize(8 * fontMetrics().height(), fontMetrics().height() * 2 / 3);
        busy_ = fieldRow({task_, progress_, buttonFor(cancel, "Cancel (Esc)")});
        busy_->setObjectName("busy");
        stack(*this, {toolRow({remark_, busy_}, 4)}, nullptr);
        setContentsMargins(6, 2, 6, 2);
        silence_.setSingleShot(true);
        window.installEventFilter(this);

        connect(&tick_, &QTimer::timeout, this, &StatusNote::follow);
        connect(&silence_, &QTimer::timeout, this, &StatusNote::follow);
        connect(&lanes, &Lanes::busyChanged, this, [this] {
            if (lanes_.foremost() != nullptr)
                return tick_.isActive() ? void() : tick_.start(tickMilliseconds);
            tick_.stop();
            if (isVisible())
                follow();
        });
        connect(&notices, &Notices::mentioned, this, [this](const QString& text) {
            remark_->say(text);
            silence_.start(remarkMilliseconds);
            follow();
        });
        follow();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize)
            follow();
        return false;
    }

    void mousePressEvent(QMouseEvent* /*event*/) override {
        silence_.stop();
        follow();
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintRounded(painter, rect(), 6,
                     mixed(palette().color(QPalette::Base), accentColour(palette()), 0.1),
                     accentColour(palette()));
    }

private:
    void follow() {
        const Lane* lane = lanes_.foremost();
        if (lane != nullptr) {
            task_->say(lane->label() + "…");
            progress_->setValue(qRound(100 * lane->progress()));
        }
        busy_->setVisible(lane != nullptr);
        remark_->setVisible(silence_.isActive());
        setVisible(lane != nullptr || silence_.isActive());
        layout()->activate();
        const QSize size = sizeHint().boundedTo(parentWidget()->size() * 0.8);
        setGeometry({QPoint((parentWidget()->width() - size.width()) / 2,
                            parentWidget()->height() - size.height() - 4),
                     size});
        raise();
    }

    const Lanes& lanes_;
    LineLabel* remark_ = new LineLabel("remark");
    LineLabel* task_ = new LineLabel("task");
    QProgressBar* progress_ = new QProgressBar;
    QWidget* busy_;
    QTimer tick_;
    QTimer silence_;
};

} // namespace

void addStatusNote(QWidget& window, const Lanes& lanes, const Notices& notices, QAction* cancel) {
    new StatusNote(window, lanes, notices, cancel);
}

} // namespace dltl::ui
