#include "window/status_line.h"

#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QProgressBar>
#include <QToolButton>

namespace dltl::ui {

StatusLine::StatusLine(const Document& document, const Lanes& lanes, const Notices& notices,
                       QAction* cancel) {
    constexpr int remarkMilliseconds = 8000;
    constexpr int tickMilliseconds = 200; // Work that ends sooner never shows.
    auto* log = new LineLabel("logSummary", LineLabel::Tone::Muted);
    auto* task = new LineLabel("task");
    auto* progress = new QProgressBar;
    progress->setTextVisible(false);
    progress->setFixedSize(8 * fontMetrics().height(), fontMetrics().height() * 2 / 3);
    QWidget* busy = toolRow({task, progress, buttonFor(cancel, "Cancel (Esc)")}, 0);
    busy->setObjectName("busy");
    setSizeGripEnabled(false);
    setFixedHeight(busy->sizeHint().height() + 4);
    addPermanentWidget(busy);
    addPermanentWidget(toolRow({log}, 0));
    busy->hide();

    auto* tick = new QTimer(this);
    connect(tick, &QTimer::timeout, this, [=, &lanes] {
        if (const Lane* lane = lanes.foremost()) {
            task->say(lane->label() + "…");
            progress->setValue(qRound(100 * lane->progress()));
            busy->show();
        }
    });
    connect(&lanes, &Lanes::busyChanged, this, [=, &lanes] {
        if (lanes.foremost() == nullptr) {
            tick->stop();
            busy->hide();
        } else if (!tick->isActive()) {
            tick->start(tickMilliseconds);
        }
    });
    connect(&notices, &Notices::mentioned, this,
            [this](const QString& text) { showMessage(inOneLine(text), remarkMilliseconds); });
    connect(&document, &Document::logChanged, this, [log, &document] {
        const OpenLogPtr& open = document.log();
        log->say(open ? fileNameOf(open->source.path) + ":  " +
                            counted(open->events->traceCount(), "trace") + ", " +
                            counted(open->events->eventCount(), "event") + ", " +
                            counted(open->profile.variantCount, "variant")
                      : "");
    });
}

} // namespace dltl::ui
