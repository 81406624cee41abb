// What the window's benchmarks measure with.
#pragma once

#include <QAbstractItemView>
#include <QApplication>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QScrollBar>
#include <QTimer>

#include <functional>

namespace dltl::test {

inline double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// The longest that the window's thread was kept from a timer that is always due.
class HoldWatch {
public:
    HoldWatch() {
        beat_.setTimerType(Qt::PreciseTimer);
        QObject::connect(&beat_, &QTimer::timeout, [this] {
            longest_ = std::max(longest_, millisecondsOf(sinceBeat_));
            sinceBeat_.restart();
        });
        beat_.start(1);
    }

    /// Runs `act` from the event loop, and keeps that loop going until `isDone`.
    double during(const std::function<void()>& act, const std::function<bool()>& isDone) {
        longest_ = 0;
        sinceBeat_.start();
        act();
        do
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        while (!isDone());
        QApplication::processEvents();
        return std::max(longest_, millisecondsOf(sinceBeat_));
    }

private:
    QTimer beat_;
    QElapsedTimer sinceBeat_;
    double longest_ = 0;
};

/// Each frame jumps by more than a page, so that nothing painted before can be kept.
inline QJsonArray scrollFrames(QAbstractItemView& view) {
    constexpr int frames = 200;
    QScrollBar& bar = *view.verticalScrollBar();
    QJsonArray times;
    for (int frame = 1; frame <= frames; ++frame) {
        QElapsedTimer timer;
        timer.start();
        bar.setValue(static_cast<int>(qint64{bar.maximum()} * frame / frames));
        view.viewport()->repaint();
        times.append(millisecondsOf(timer));
    }
    return times;
}

} // namespace dltl::test
