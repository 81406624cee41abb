// Times an analyst's pages on the purchase ledger, for window.py. Usage: bench_pages LOG RULES_FILE
#include "base/allocator.h"
#include "bench/watches.h"
#include "ui/driver.h"

#include <QHeaderView>
#include <QJsonDocument>
#include <QJsonObject>

#include <iostream>

using namespace dltl::test;
using namespace dltl::ui;

int main(int argc, char** argv) {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    dltl::core::keepFreedMemory();
    Driver app(Driver::Models::Untested);
    Workbench& workbench = app.workbench();
    HoldWatch watch;
    QJsonObject holds;
    const auto isIdle = [&] { return !workbench.lanes.isBusy(); };
    // From `act` until `isDone` and a repaint of the whole window.
    const auto timed = [&](const QString& name, const std::function<void()>& act,
                           const std::function<bool()>& isDone) {
        QElapsedTimer timer;
        timer.start();
        holds[name] = std::max(holds[name].toDouble(), watch.during(act, isDone));
        app.window().repaint();
        return millisecondsOf(timer);
    };
    const auto step = [&](const QString& name, const std::function<void()>& act) {
        return timed(name, act, isIdle);
    };
    const auto turnTo = [&](const QString& page) { app.find<QAction>("page." + page).trigger(); };

    step("loading", [&] { app.window().open({QApplication::arguments().value(1)}); });
    step("loading", [&] { workbench.import.accept(); });
    step("reading rules", [&] { app.window().open({QApplication::arguments().value(2)}); });
    step("amounts", [&] { workbench.document.setAmountColumn("Amount"); });

    // A page is shown at once, and fills in what it has yet to work out.
    QJsonArray switches;
    QJsonArray fills;
    for (int round = 0; round < 2; ++round) {
        for (const char* page :
             {"rules", "findings", "cases", "map", "logic", "data", "overview"}) {
            const double shown = timed(
                page, [&] { turnTo(page); }, [] { return true; });
            switches.append(shown);
            fills.append(shown + step(page, [] {}));
        }
    }

    // Each rule with a number gets another digit and loses it again, as fast as the outcomes come.
    QJsonArray keystrokes;
    QJsonArray failed;
    auto& editor = app.find<QPlainTextEdit>("Sentence");
    for (std::size_t rule = 0; rule < workbench.document.rules().size(); ++rule) {
        step("choosing a rule", [&] { workbench.navigation.showRule(Page::Rules, rule); });
        editor.moveCursor(QTextCursor::Start);
        const bool hasNumber = editor.find(QRegularExpression(R"(\d+)"));
        editor.moveCursor(hasNumber ? QTextCursor::Right : QTextCursor::End);
        for (const Qt::Key key : {hasNumber ? Qt::Key_1 : Qt::Key_Space, Qt::Key_Backspace}) {
            const std::string before = workbench.live.text();
            keystrokes.append(timed(
                "typing", [&] { QTest::keyClick(&editor, key); },
                [&] { return workbench.live.state() != LiveCheck::State::Pending; }));
            if (workbench.live.text() == before || !workbench.live.currentResult())
                qFatal("no outcomes for %s", workbench.live.text().c_str());
        }
        step("typing", [] {});
        failed.append(
            static_cast<qint64>(workbench.live.result()->tally().of(dltl::core::Outcome::Failed)));
    }

    step("findings", [&] { turnTo("findings"); });
    auto& findings = app.find<QTableView>("Findings");
    const int findingCount = findings.model()->rowCount();
    const QJsonArray frames = scrollFrames(findings);
    QJsonArray sorts;
    for (int order = 0; order <= static_cast<int>(dltl::core::FindingOrder::Status); ++order) {
        dltl::core::FindingQuery query = workbench.findingBrowsing.query();
        query.order = static_cast<dltl::core::FindingOrder>(order);
        sorts.append(timed(
            "sorting", [&] { workbench.findingBrowsing.setQuery(query); },
            [&] { return !workbench.findingBrowsing.isStale(); }));
    }
    for (const Qt::Key key : {Qt::Key_Down, Qt::Key_End, Qt::Key_Home, Qt::Key_A})
        step("reviewing", [&] {
            findings.setFocus();
            QTest::keyClick(&findings, key);
        });
    step("reviewing", [&] { app.find<QAction>("edit.undo").trigger(); });
    step("selecting all", [&] { findings.selectAll(); });

    std::cout << QJsonDocument(QJsonObject{{"switches", switches},
                                           {"fills", fills},
                                           {"keystrokes", keystrokes},
                                           {"failed", failed},
                                           {"findings", findingCount},
                                           {"frames", frames},
                                           {"sorts", sorts},
                                           {"holds", holds}})
                     .toJson()
                     .toStdString();
}
