// The status bar: the open log, work under way, and passing remarks.
#include "panels.h"

#include "state/document.h"
#include "state/notices.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>

namespace dltl::ui {

QStatusBar* makeStatusLine(const Document& document, const Lanes& lanes, const Notices& notices,
                           QAction* cancel) {
    auto* bar = new QStatusBar;
    constexpr int remarkMilliseconds = 8000;
    constexpr int tickMilliseconds = 200; // Work that ends sooner never shows.
    auto* log = new LineLabel("logSummary", LineLabel::Tone::Muted);
    auto* task = new LineLabel("task");
    auto* progress = new QProgressBar;
    progress->setTextVisible(false);
    progress->setFixedSize(8 * bar->fontMetrics().height(), bar->fontMetrics().height() * 2 / 3);
    QWidget* busy = toolRow({task, progress, buttonFor(cancel, "Cancel (Esc)")}, 0);
    busy->setObjectName("busy");
    bar->setSizeGripEnabled(false);
    bar->setFixedHeight(busy->sizeHint().height() + 4);
    bar->addPermanentWidget(busy);
    bar->addPermanentWidget(toolRow({log}, 0));
    busy->hide();

    auto* tick = new QTimer(bar);
    QObject::connect(tick, &QTimer::timeout, bar, [=, &lanes] {
        if (const Lane* lane = lanes.foremost()) {
            task->say(lane->label() + "…");
            progress->setValue(qRound(100 * lane->progress()));
            busy->show();
        }
    });
    QObject::connect(&lanes, &Lanes::busyChanged, bar, [=, &lanes] {
        if (lanes.foremost() == nullptr) {
            tick->stop();
            busy->hide();
        } else if (!tick->isActive()) {
            tick->start(tickMilliseconds);
        }
    });
    QObject::connect(&notices, &Notices::mentioned, bar, [bar](const QString& text) {
        bar->showMessage(inOneLine(text), remarkMilliseconds);
    });
    QObject::connect(&document, &Document::logChanged, bar, [log, &document] {
        const OpenLogPtr& open = document.log();
        log->say(open ? fileNameOf(open->source.path) + ":  " +
                            counted(open->events->traceCount(), "trace") + ", " +
                            counted(open->events->eventCount(), "event") + ", " +
                            counted(open->profile.variantCount, "variant")
                      : "");
    });
    return bar;
}

} // namespace dltl::ui
