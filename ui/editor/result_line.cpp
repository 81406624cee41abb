#include "editor/result_line.h"

#include "common/text.h"
#include "report/breakdown.h"
#include "state/workbench.h"

#include <QPainter>

namespace dltl::ui {

ResultLine::ResultLine(Workbench& workbench) : workbench_(workbench) {
    setObjectName("result");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&workbench.live, &LiveCheck::changed, this, [this] {
        const auto [percent, satisfied, violated, state] = words();
        setAccessibleName(state.isEmpty() ? percent + ", " + satisfied + ", " + violated : state);
        update();
    });
}

ResultLine::Words ResultLine::words() const {
    using State = LiveCheck::State;
    const LiveCheck& live = workbench_.live;
    Words shown{.state = !workbench_.document.log()         ? "No log is open"
                         : live.state() == State::Empty     ? "The result appears as you type"
                         : live.state() == State::Pending   ? "Checking…"
                         : live.awaitsPython()              ? "Not checked yet"
                         : live.state() == State::Failed    ? "No result"
                         : live.state() == State::Cancelled ? "Cancelled"
                                                            : ""};
    // Counts stay only while they are about to be replaced, so that the line does not flicker.
    if (live.checked() && (live.state() == State::Done || live.state() == State::Pending)) {
        const core::Verdicts& verdicts = live.checked()->result.verdicts;
        shown.percent =
            qt(core::percentText(verdicts.satisfiedCount(), verdicts.log().traceCount()));
        shown.satisfied = number(verdicts.satisfiedCount()) + " satisfied";
        shown.violated = number(verdicts.violatedCount()) + " violated";
    }
    return shown;
}

QSize ResultLine::sizeHint() const {
    return {fontMetrics().height() * 24, fontMetrics().height() + 10};
}

void ResultLine::paintEvent(QPaintEvent* /*event*/) {
    const Words shown = words();
    const int line = fontMetrics().height();
    QPainter painter(this);
    int x = 0;
    const auto write = [&](const QString& text) {
        QRect used;
        painter.drawText(rect().adjusted(x, 0, 0, 0), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, width() - x),
                         &used);
        x += used.width() + line * 2 / 3;
    };
    if (!shown.percent.isEmpty()) {
        painter.setOpacity(shown.state.isEmpty() ? 1 : staleOpacity);
        QFont bold = font();
        bold.setBold(true);
        painter.setFont(bold);
        write(shown.percent);
        painter.setFont(font());

        const int room = width() - x - 4 * line -
                         fontMetrics().horizontalAdvance(shown.satisfied + shown.violated);
        if (const int barWidth = std::min(room, 8 * line); barWidth > 2 * line) {
            paintShareBar(painter, QRect(x, height() / 2 - 4, barWidth, 8),
                          workbench_.live.checked()->result.verdicts.percent() / 100, palette());
            x += barWidth + line / 2;
        }
        for (const bool isTrue : {true, false}) {
            paintMark(painter, QRect(x, 0, line, height()), truthOf(isTrue), palette());
            x += line;
            write(isTrue ? shown.satisfied : shown.violated);
        }
        painter.setOpacity(1);
    }
    painter.setPen(mutedColour(palette()));
    write(shown.state);
}

} // namespace dltl::ui
