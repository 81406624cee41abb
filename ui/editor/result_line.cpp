#include "editor/result_line.h"

#include "insight/counts_text.h"
#include "log/display.h"
#include "widgets/text.h"
#include "widgets/verdict_marks.h"

#include <QPainter>

namespace dltl::ui {

ResultLine::ResultLine(const Document& document, const LiveCheck& live)
    : document_(document), live_(live) {
    setObjectName("result");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&live, &LiveCheck::changed, this, [this] {
        const auto [percent, tally, activations, state] = words();
        const QString counts = percent + ", " + qt(core::tallyText(tally));
        setAccessibleName(state.isEmpty() ? counts : state);
        setToolTip(
            !state.isEmpty() || activations.isEmpty()
                ? ""
                : plainTip(counts + '\n' + activations +
                           "\nA vacuous trace passes only because it never triggers the rule."));
        update();
    });
}

ResultLine::Words ResultLine::words() const {
    using State = LiveCheck::State;
    Words shown{.state = !document_.log()                    ? "No log is open"
                         : live_.state() == State::Empty     ? "The result appears as you type"
                         : live_.state() == State::Pending   ? "Checking…"
                         : live_.awaitsPython()              ? "Not checked yet"
                         : live_.state() == State::Failed    ? "No result"
                         : live_.state() == State::Cancelled ? "Cancelled"
                                                             : ""};
    // Counts stay only while they are about to be replaced, so that the line does not flicker.
    if (live_.result() && (live_.state() == State::Done || live_.state() == State::Pending)) {
        shown.tally = live_.result()->tally();
        shown.percent = qt(core::percentText(shown.tally.satisfied(), shown.tally.total()));
        shown.activations = qt(core::activationsText(*live_.result()));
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

        const QList<core::Outcome> verdicts = outcomesShown(shown.tally.vacuous() > 0);
        const int room = width() - x - 2 * line * static_cast<int>(verdicts.size()) -
                         fontMetrics().horizontalAdvance(qt(core::tallyText(shown.tally)));
        if (const int barWidth = std::min(room, 8 * line); barWidth > 2 * line) {
            paintTallyBar(painter, QRect(x, height() / 2 - 4, barWidth, 8), shown.tally, palette());
            x += barWidth + line / 2;
        }
        for (const core::Outcome verdict : verdicts) {
            paintMark(painter, QRect(x, 0, line, height()), markOf(verdict), palette());
            x += line;
            write(number(shown.tally.of(verdict)) + ' ' + qt(core::nameOf(verdict)));
        }
        painter.setOpacity(1);
    }
    painter.setPen(mutedColour(palette()));
    write(shown.state.isEmpty() ? shown.activations : shown.state);
}

} // namespace dltl::ui
