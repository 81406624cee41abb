// Filters, explanations, comparisons and the report, as Logic shows them.
#include "base/text.h"
#include "files/pdf_report.h"
#include "ui/driver.h"

#include <QBuffer>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QSvgGenerator>
#include <QTextBrowser>

using namespace dltl::test;
using namespace dltl::ui;

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void aSentenceShowsItsFormulaAndIsExplained();
    void filtersNarrowEverythingAndAreSaved();
    void theConsoleSharesTheScope();
    void aFaultyScopeLeavesNoResult();
    void vacuousTracesAreApart();
    void idlePartsWaitForOtherWork();
    void aGroupOfFailuresFiltersTheTraces();
    void aSimilarRuleGoesIntoTheEditor();
    void aDeclareModelIsDropped();
    void theReportIsSavedInBothForms();
    void aLongReportLosesNothingOnItsPages();
    void noPagePartsAHeadingFromItsResult();
    void anEditedRuleIsNamedAnew();
    void twoRulesAreCompared();
};

namespace {

constexpr std::string_view bills =
    "case,activity,timestamp,amount\n"
    "late,Bill,2024-01-20 10:00,70\nlate,Note,2024-01-20 10:30,1\nlate,Pay,2024-01-20 12:10,70\n"
    "good,Bill,2024-02-29 23:30,20\ngood,Pay,2024-02-29 23:50,20\n"
    "open,Bill,2024-03-01 00:00,90\n"
    "idle,Note,2024-04-20 10:00,1\n";

void openBills(Driver& app) {
    app.openLog(bills, "bills.csv");
    app.importForLogic();
}

void finishDialog(Driver& app, const QString& button) {
    app.click(app.find<QPushButton>(button));
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    app.window().activateWindow();
    app.settle();
}

std::string why(Driver& app) {
    return app.find<QTextBrowser>("Why").toPlainText().toStdString();
}

} // namespace

void AnalysisTest::aSentenceShowsItsFormulaAndIsExplained() {
    Driver app;
    openBills(app);
    app.workbench().navigation.startRule(R"(every "Bill" is followed by "Pay" within 1 hour)");
    app.settle();
    app.clickButton("Show the formula");
    VERIFY_CONTAINS(app.find<QPlainTextEdit>("Translation").toPlainText().toStdString(),
                    "G x.(Bill -> F y.(Pay & ");
    QCOMPARE(app.column("Rules", 0), "Pay within 1 hour of Bill");
    QCOMPARE(app.ruleCounts(), "1 passed, 1 not applicable, 2 failed");

    VERIFY_CONTAINS(why(app), "1 h 10 min late. It was due by");
    const dltl::core::Explanation::Link link =
        app.workbench().explaining.explanation()->links.at(0);
    QCOMPARE(link.partner - link.trigger, 2U);
    QVERIFY(!link.isMet);
    app.clickCell("Traces", 1);
    VERIFY_CONTAINS(why(app), "No Pay came after it");
    QVERIFY(why(app).find("could still meet it") == std::string::npos); // Its hour is over.

    app.clickButton("Edit It");
    QVERIFY(app.editor().text().starts_with("G x.(Bill"));
    QCOMPARE(app.result(), "33.3%, 1 passed, 1 not applicable, 2 failed");
    QCOMPARE(app.workbench().document.rules()[0].kind, dltl::core::RuleKind::Sentence);
}

void AnalysisTest::filtersNarrowEverythingAndAreSaved() {
    Driver app;
    openBills(app);
    app.trigger("scope.date");
    app.find<QLineEdit>("To").setText("2024-02-30");
    QCOMPARE(app.label("filterOutcome"), "Write a day as 2024-01-31.");
    app.find<QLineEdit>("To").selectAll();
    QTest::keyClicks(&app.find<QLineEdit>("To"), "2024-02-29");
    app.settle();
    QCOMPARE(app.label("filterOutcome").trimmed(), "2 of 4 cases remain.");
    finishDialog(app, "Apply the filter");
    QCOMPARE(app.column("Traces", "Trace"), "good|late");
    app.addRule("Noted", "F Note");
    QCOMPARE(app.ruleCounts(), "1 passed, 1 failed");

    app.trigger("scope.attribute");
    app.choose("Filter attribute", "amount");
    app.choose("Filter action", "Leave out");
    app.find<QComboBox>("Filter value").setEditText("70");
    finishDialog(app, "Apply the filter");
    QCOMPARE(app.label("logSummary"), "1 of 4 cases · as of 20 Apr 2024");
    QCOMPARE(app.result(), "0%, 0 passed, 1 failed");
    app.click(app.find("scopeChip"));
    QCOMPARE(app.words("scopeChip"), "✕  have no event with amount at least 70");
    QCOMPARE(app.column("Traces", "Trace"), "good|idle");
    app.trigger("edit.undo");
    QCOMPARE(app.ruleCounts(), "0 passed, 1 failed");

    app.trigger("scope.clear");
    app.trigger("scope.end");
    app.clickCell("End activities", 0);
    finishDialog(app, "Apply the filter");
    app.trigger("file.save");
    app.chooseFile(app.folder().path("bills.dltlw"));
    app.restart();
    app.open(app.folder().path("bills.dltlw"));
    QCOMPARE(app.words("scopeChip"), "✕  end with Pay");
    QCOMPARE(app.ruleCounts(), "1 passed, 1 failed");
}

void AnalysisTest::theConsoleSharesTheScope() {
    Driver app;
    openBills(app);
    app.typeFormula("F Note");
    app.runInConsole("_SCOPE F Pay");
    QCOMPARE(app.label("logSummary"), "2 of 4 cases · as of 20 Apr 2024");
    QCOMPARE(app.result(), "50%, 1 passed, 1 failed");
    app.trigger("scope.clear");
    app.runInConsole("_WHO");
    QCOMPARE(app.column("Traces", "Trace"), "idle|late");
    app.runInConsole("_RULE Response[Bill, Pay]");
    QCOMPARE(app.result(), "66.7%, 2 passed, 1 not applicable, 1 failed");
}

void AnalysisTest::aFaultyScopeLeavesNoResult() {
    Driver app;
    openBills(app);
    app.addRule("Paid", "F Pay");
    app.runInConsole("_SCOPE F (");
    QCOMPARE(app.result(), "No result");
    VERIFY_CONTAINS(app.ruleCounts().toStdString(), "The scope has no result");
    VERIFY_CONTAINS(app.label("logSummary").toStdString(), "Expected");
    app.trigger("scope.clear");
    QCOMPARE(app.ruleCounts(), "2 passed, 2 failed");
}

void AnalysisTest::vacuousTracesAreApart() {
    Driver app;
    openBills(app);
    app.typeFormula("G (Bill -> F Pay | X X X Note)");
    app.click(app.find("traces.notApplicable.button"));
    QCOMPARE(app.column("Traces", "Trace"), "idle");
    VERIFY_CONTAINS(why(app), "passes only because it never triggers the rule");
    app.trigger("traces.passed");
    QCOMPARE(app.column("Traces", "Trace"), "good|late");
    VERIFY_CONTAINS(app.label("message").toStdString(), "“X X X Note” makes no difference");
    QCOMPARE(app.editor().extraSelections().at(0).cursor.selectedText(), "X X X Note");
}

void AnalysisTest::idlePartsWaitForOtherWork() {
    Driver app;
    openBills(app);
    Workbench& workbench = app.workbench();
    Lane awaited(workbench.lanes, "Waiting");
    app.editor().replaceText("G (Bill -> F Pay | X X X Note)");
    QVERIFY(QTest::qWaitFor([&] { return workbench.live.state() == LiveCheck::State::Done; }));
    awaited.replace({}, {}, 3'600'000);
    QTest::qWait(200);
    QVERIFY(workbench.idleParts.notes().empty());
    awaited.cancel();
    app.settle();
    QCOMPARE(workbench.idleParts.notes().size(), 1U);
}

void AnalysisTest::aGroupOfFailuresFiltersTheTraces() {
    std::string log = "aE,sWard\n";
    for (int i = 0; i < 60; ++i)
        log += std::to_string(i) + (i < 20   ? ",a&north\n"
                                    : i < 22 ? ",a&north\n" + std::to_string(i) + ",b&north\n"
                                    : i < 40 ? ",a&south\n" + std::to_string(i) + ",b&south\n"
                                             : ",b&east\n");
    Driver app;
    app.openLog(log);
    app.typeFormula("F b");
    app.trigger("panel.shared");
    QCOMPARE(app.column("Where It Fails", "Cases"), "with Ward = north");
    QCOMPARE(app.column("Where It Fails", "Fail"), "90.9%");
    app.clickCell("Where It Fails", 0);
    QCOMPARE(app.view("Traces").model()->rowCount(), 22);
    QCOMPARE(app.label("subset"), "Only the traces with Ward = north");
    app.typeFormula("a");
    QCOMPARE(app.view("Traces").model()->rowCount(), 60);
}

void AnalysisTest::aSimilarRuleGoesIntoTheEditor() {
    Driver app;
    openBills(app);
    app.typeFormula("F (Pay & Y Note)");
    app.trigger("panel.similar");
    const QStringList formulas = app.column("Similar Rules", "Formula").split('|');
    const auto row = static_cast<int>(formulas.indexOf("F Pay"));
    QCOMPARE(app.column("Similar Rules", "Points").section('|', row, row), "+25");
    app.doubleClickCell("Similar Rules", row);
    QCOMPARE(app.result(), "50%, 2 passed, 2 failed");
}

void AnalysisTest::aDeclareModelIsDropped() {
    Driver app;
    openBills(app);
    app.drop(app.window(), {app.folder().write("bad.decl", "Init[Bill]\nResponce[Bill, Pay]\n")});
    VERIFY_CONTAINS(app.notices(), "line 2");
    QCOMPARE(app.column("Rules", 0), "");
    app.drop(app.window(),
             {app.folder().write("good.decl",
                                 "Init[Bill] | |\nResponse[Bill, Pay] |A.amount > 50 | |\n")});
    QCOMPARE(app.column("Rules", 0), "Init[Bill]|Response[Bill, Pay] |A.amount > 50");
    QCOMPARE(app.ruleCounts(), "3 passed, 1 failed|1 passed, 2 not applicable, 1 failed");
}

void AnalysisTest::theReportIsSavedInBothForms() {
    Driver app;
    openBills(app);
    app.addRule("Bills are <paid>", "G (Bill -> F Pay)");
    app.runInConsole("_SCOPE Bill");
    app.trigger("report.html");
    app.chooseFile(app.folder().path("report.html"));
    VERIFY_CONTAINS(app.folder().read("report.html"), "1. Bills are &lt;paid&gt;");
    VERIFY_CONTAINS(app.folder().read("report.html"), "Of 3 cases, 2 passed, 1 failed");
    app.trigger("report.pdf");
    app.chooseFile(app.folder().path("report.pdf"));
    const std::string pdf = app.folder().read("report.pdf");
    QVERIFY(pdf.starts_with("%PDF-"));
    VERIFY_CONTAINS(pdf, "/Subtype /Image");
    VERIFY_CONTAINS(pdf, "/FontFile");
}

void AnalysisTest::aLongReportLosesNothingOnItsPages() {
    using namespace dltl::core;
    constexpr int ruleCount = 30;
    const auto log = logFrom(bills, "bills.csv");
    Job job;
    Evaluator evaluator;
    Register findings({log}, {}, evaluator, job);
    for (int i = 1; i <= ruleCount; ++i) {
        const Rule rule{concat("Rule_", i, '_'),
                        concat("G (Bill -> F Pay)", repeated(" & true", i * 7))};
        findings.add({rule, evaluator.evaluate(snapshotOf({log}), rule, Detail::Triggers, job)});
    }
    const Report report(findings);

    QBuffer drawn;
    QSvgGenerator device;
    device.setOutputDevice(&drawn);
    device.setSize({reportWidth, 900});
    const ReportPages pages(report, device, 900, job);
    QVERIFY(pages.count() > 10);
    QPainter painter(&device);
    for (std::size_t page = 0; page < pages.count(); ++page)
        pages.paint(painter, page);
    painter.end();
    // Once in the summary, and once as a heading.
    for (int i = 1; i <= ruleCount; ++i)
        QCOMPARE(drawn.data().count(concat("Rule_", i, '_').c_str()), 2);
    QCOMPARE(drawn.data().count("Of 4 cases"), ruleCount);
}

void AnalysisTest::noPagePartsAHeadingFromItsResult() {
    using namespace dltl::core;
    const auto log = logFrom(bills, "bills.csv");
    Job job;
    Evaluator evaluator;
    Register findings({log}, {}, evaluator, job);
    for (int i = 1; i <= 16; ++i) {
        const Rule rule{concat("Rule_", i), concat("G (Bill -> F Pay)", repeated(" & true", i))};
        findings.add({rule, evaluator.evaluate(snapshotOf({log}), rule, Detail::Triggers, job)});
    }
    QSvgGenerator measured;
    const ReportPages pages(Report(findings), measured, 900, job);
    QVERIFY(pages.count() > 5);
    for (std::size_t page = 1; page < pages.count(); ++page) {
        QBuffer drawn;
        QSvgGenerator device;
        device.setOutputDevice(&drawn);
        QPainter painter(&device);
        pages.paint(painter, page);
        painter.end();
        QCOMPARE(drawn.data().count("Rule_"), drawn.data().count("Of 4 cases"));
    }
}

void AnalysisTest::anEditedRuleIsNamedAnew() {
    Driver app;
    openBills(app);
    app.drop(app.window(), {app.folder().write("m.decl", "Response[Bill, Pay] |||0,1,h\n")});
    app.clickCell("Rules", 0);
    for (const QString hours : {"3", "5"}) {
        app.editor().replaceText(
            ("G x.(Bill -> F y.(Pay & \"(x,y)y[time] - x[time] <= " + hours + " * HOUR\"))")
                .toStdString());
        app.settle();
        app.trigger("rule.update");
        QCOMPARE(app.column("Rules", 0),
                 "Each Bill requires Pay with a gap of at most " + hours + " h, then or later.");
    }
}

void AnalysisTest::twoRulesAreCompared() {
    Driver app;
    openBills(app);
    app.addRule("paid", "G (Bill -> F Pay)");
    app.addRule("noted", "F Note");
    app.trigger("rule.compare");
    QCOMPARE(app.find<QComboBox>("First rule").currentText(), "noted");
    QCOMPARE(app.column("Verdicts compared", "Second passes"), "2|1");
    QCOMPARE(app.column("Verdicts compared", "Second fails"), "0|1");
    QCOMPARE(app.column("Traces that differ", "Activities"), "Bill, Pay");
    app.clickCell("Verdicts compared", 0, 1);
    QCOMPARE(app.column("Traces", 0), "idle|late");
    app.clickCell("Traces that differ", 0);
    QCOMPARE(app.column("Traces", 0), "good");

    app.runInConsole("_SCOPE Bill");
    app.trigger("rule.compare");
    QCOMPARE(app.column("Verdicts compared", "Second passes"), "1|1");
    app.choose("First rule", "The formula in the editor");
    app.typeFormula("F Pay");
    QCOMPARE(app.column("Verdicts compared", "Second passes"), "2|0");
    QVERIFY(app.label("Compare note").startsWith("They agree on all 3 traces."));
    QVERIFY(
        app.find<QLabel>("Equivalence").text().startsWith("They are not equivalent. A shortest"));
    app.typeFormula("F (");
    QCOMPARE(app.column("Verdicts compared", 0), "");
}

WINDOW_TEST_SUITE(AnalysisTest)
#include "tst_analysis.moc"
