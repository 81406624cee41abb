// Times the window on one log, for window.py. Usage: bench_window LOG FORMULA_FILE
#include "base/allocator.h"
#include "canvas/canvas.h"
#include "charts/plot.h"
#include "ui/driver.h"
#include "widgets/file_dialogs.h"

#include <QApplication>
#include <QComboBox>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QScrollBar>
#include <QSlider>

#include <iostream>

using namespace dltl::test;
using namespace dltl::ui;

namespace {

double millisecondsOf(const QElapsedTimer& timer) {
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

/// From the moment that an explanation is wanted until it has been painted.
class ExplanationWatch {
public:
    explicit ExplanationWatch(Driver& app) {
        const Explaining& explaining = app.workbench().explaining;
        QObject::connect(&explaining, &Explaining::changed, &context_, [this, &app, &explaining] {
            if (!explaining.fault().isEmpty())
                qFatal("%s", qPrintable(explaining.fault()));
            if (explaining.explanation() == nullptr)
                return sinceWanted_.start();
            app.find("Why").repaint();
            longest_ = std::max(longest_, millisecondsOf(sinceWanted_));
        });
    }

    double takeLongest() { return std::exchange(longest_, 0); }

private:
    QObject context_;
    QElapsedTimer sinceWanted_;
    double longest_ = 0;
};

/// Each frame jumps by more than a page, so that nothing painted before can be kept.
QJsonArray scrollFrames(QAbstractItemView& view) {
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

} // namespace

int main(int argc, char** argv) {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    dltl::core::keepFreedMemory();
    Driver app(Driver::Models::Untested);
    Workbench& workbench = app.workbench();
    Notices exportFaults;
    QObject::connect(&exportFaults, &Notices::posted, [] { qFatal("no export"); });
    Lane exports(workbench.lanes);
    HoldWatch watch;
    QJsonObject holds;
    const auto step = [&](const QString& name, const std::function<void()>& act) {
        holds[name] = std::max(holds[name].toDouble(),
                               watch.during(act, [&] { return !workbench.lanes.isBusy(); }));
    };

    step("loading", [&] { app.window().open({QApplication::arguments().value(1)}); });
    step("loading", [&] {
        if (workbench.import.isAsking())
            workbench.import.accept();
    });
    QJsonArray edits;
    QJsonArray satisfied;
    QJsonArray explanations;
    ExplanationWatch explanationWatch(app);
    const QString formulas =
        QString::fromStdString(readFile(QApplication::arguments().value(2).toStdString()));
    for (const QString& formula : formulas.split('\n', Qt::SkipEmptyParts)) {
        QElapsedTimer timer;
        timer.start();
        // The search for idle parts comes after the repaint, and only its holds count.
        const double hold = watch.during(
            [&] { app.editor().replaceText(formula.toStdString()); },
            [&] { return workbench.lanes.foremost() == nullptr && !workbench.browsing.isStale(); });
        edits.append(millisecondsOf(timer) - LiveCheck::debounceMilliseconds);
        holds["editing"] = std::max(holds["editing"].toDouble(), hold);
        step("idle parts", [] {});
        const auto eventCount =
            static_cast<dltl::core::EventIndex>(workbench.document.log()->events->eventCount());
        for (const dltl::core::EventIndex event : {eventCount / 2, eventCount - 1})
            step("selecting", [&] { workbench.browsing.selectEvent(event); });
        explanations.append(explanationWatch.takeLongest());
        if (workbench.live.state() != LiveCheck::State::Done || workbench.browsing.isStale())
            qFatal("%s has no result", qPrintable(formula));
        satisfied.append(static_cast<qint64>(workbench.live.result()->tally().satisfied()));
    }
    const QJsonArray traceFrames = scrollFrames(app.view("Traces"));
    const QJsonArray eventFrames = scrollFrames(app.view("Events"));

    QJsonArray maps;
    const auto drawMap = [&](const std::function<void()>& ask) {
        QElapsedTimer timer;
        timer.start();
        step("the map", ask);
        auto& canvas = static_cast<Canvas&>(app.find("Process map"));
        canvas.repaint();
        if (!canvas.diagram())
            qFatal("there is no map");
        maps.append(millisecondsOf(timer));
    };
    drawMap([&] { app.find<QAction>("panel.map").trigger(); });
    drawMap([&] { app.find<QSlider>("Paths shown").triggerAction(QSlider::SliderToMaximum); });
    step("the map", [&] { app.find<QAction>("panel.map").trigger(); });

    step("picking a part", [&] { workbench.inspection.pick(1); });
    for (const char* id :
         {"violation.next", "traces.failed", "traces.group", "traces.group", "traces.all",
          "rule.add", "panel.shared", "panel.similar", "panel.charts"})
        step(id, [&] { app.find<QAction>(id).trigger(); });
    for (int subject = 1; subject < app.find<QComboBox>("chartSubject").count(); ++subject)
        step("charts", [&] { app.find<QComboBox>("chartSubject").setCurrentIndex(subject); });
    step("charts", [&] { app.find<QComboBox>("chartSubject").setCurrentText("By attribute"); });
    for (int column = 0; column < app.find<QComboBox>("chartAttribute").count(); ++column) {
        step("charts", [&] { app.find<QComboBox>("chartAttribute").setCurrentIndex(column); });
        step("exporting a chart", [&] {
            exports.append(
                [picture = pictureOf(app.find<Plot>("plot").data()),
                 path = app.folder().path("chart.png")](dltl::core::Job&, const Lane::Post&) {
                    savePicture(picture, QString::fromStdString(path), {});
                },
                exportFaults.onFailure("export"));
        });
    }
    step("searching", [&] { QTest::keyClicks(&app.find("traceSearch"), "1"); });
    step("console", [&] { workbench.console.run(dltl::core::Statement("_WHO")); });
    step("loading again", [&] { app.window().open({QApplication::arguments().value(1)}); });

    std::cout << QJsonDocument(QJsonObject{{"edits", edits},
                                           {"satisfied", satisfied},
                                           {"explanations", explanations},
                                           {"trace_frames", traceFrames},
                                           {"event_frames", eventFrames},
                                           {"maps", maps},
                                           {"holds", holds}})
                     .toJson()
                     .toStdString();
}
