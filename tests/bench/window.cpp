// Times the window on one log, for window.py. Usage: bench_window LOG FORMULA_FILE
#include "base/allocator.h"
#include "bench/watches.h"
#include "canvas/canvas.h"
#include "logic/charts/plot.h"
#include "ui/driver.h"
#include "widgets/file_dialogs.h"

#include <QApplication>
#include <QComboBox>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSlider>

#include <iostream>

using namespace dltl::test;
using namespace dltl::ui;

namespace {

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
    step("turning to Logic", [&] { app.find<QAction>("page.logic").trigger(); });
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
    drawMap([&] { app.find<QAction>("page.map").trigger(); });
    drawMap([&] { app.find<QSlider>("Paths shown").triggerAction(QSlider::SliderToMaximum); });
    step("the map", [&] { app.find<QAction>("page.logic").trigger(); });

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
