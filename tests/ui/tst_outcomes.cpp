// The five outcomes in the window, and the settings that bear on them.
#include "ui/driver.h"

#include <QListWidget>

using namespace dltl::test;

class OutcomesTest : public QObject {
    Q_OBJECT

private slots:
    void eachOutcomeHasItsCountAndFilter();
    void undecidedEventsAreNotShownAsFalse();
    void aSlipIsAcceptedWithOneClick();
    void nextMonthMayLackAnActivity();
    void closingActivitiesMakeOpenCasesPending();
};

namespace {

constexpr std::string_view invoices = "case,activity,timestamp,amount\n"
                                      "passed,Invoice,2024-01-01,10\npassed,Pay,2024-01-05,10\n"
                                      "failed,Invoice,2024-01-01,10\n"
                                      "unknown,Invoice,2024-01-01,10\nunknown,Pay,2024-01-05,\n"
                                      "pending,Invoice,2024-03-01,10\n"
                                      "idle,Order,2024-03-02,10\n";
constexpr const char* paidInTime =
    "G (Invoice -> x.(F y.(Pay & \"(x,y)y[timestamp] - x[timestamp] <= 30 * DAY\" & "
    "\"(x,y)x[amount] == y[amount]\")))";

void openTable(Driver& app, std::string_view text, std::string_view name) {
    app.openLog(text, name);
    app.importForLogic();
}

} // namespace

void OutcomesTest::eachOutcomeHasItsCountAndFilter() {
    Driver app;
    openTable(app, invoices, "log.csv");
    app.addRule("Paid", paidInTime);
    QCOMPARE(app.result(), "50%, 1 passed, 1 not applicable, 1 pending, 1 unknown, 1 failed");
    QCOMPARE(app.ruleCounts(), "1 passed, 1 not applicable, 1 pending, 1 unknown, 1 failed");
    for (const QString outcome : {"failed", "unknown", "pending", "passed"}) {
        app.click(app.find("traces." + outcome + ".button"));
        QCOMPARE(app.column("Traces", "Trace"), outcome);
        QCOMPARE(app.column("Traces", "Verdict"), outcome);
    }
    app.typeFormula("G (Refund -> F Pay)");
    QCOMPARE(app.result(), "never applied, 0 passed, 5 not applicable, 0 failed");
    QVERIFY(!app.find("traces.pending.button").isVisible());
}

void OutcomesTest::undecidedEventsAreNotShownAsFalse() {
    using dltl::ui::Truth;
    Driver app;
    openTable(app, invoices, "log.csv");
    app.typeFormula(paidInTime);
    const dltl::ui::Inspection& inspection = app.workbench().inspection;
    for (const auto& [outcome, truth] : {std::pair{"failed", Truth::False},
                                         {"pending", Truth::Pending},
                                         {"unknown", Truth::Unknown}}) {
        app.trigger(QString("traces.") + outcome);
        const dltl::core::EventIndex invoice = *app.workbench().browsing.selectedEvent();
        QCOMPARE(inspection.colouring().at(invoice), truth);
        QCOMPARE(inspection.truthAt(1, invoice), truth);
    }
}

void OutcomesTest::aSlipIsAcceptedWithOneClick() {
    Driver app;
    openTable(app, invoices, "log.csv");
    app.typeFormula("G !Invoices");
    QCOMPARE(app.result(), "No result");
    VERIFY_CONTAINS(app.label("message").toStdString(), "Invoice");
    app.clickButton("Accept the Name");
    QCOMPARE(app.result(), "100%, 5 passed, 0 failed");
    app.trigger("edit.undo");
    QCOMPARE(app.result(), "No result");
}

void OutcomesTest::nextMonthMayLackAnActivity() {
    const std::string_view may = "case,activity\n1,Release A\n2,Release E\n";
    const std::string_view june = "case,activity\n1,Release A\n";
    Driver app;
    openTable(app, may, "may.csv");
    app.addRule("No E", "G !Release_E");
    app.addRule("Undone", "true");
    openTable(app, june, "june.csv");
    app.trigger("edit.undo"); // Its name.
    app.trigger("edit.undo");
    QCOMPARE(app.ruleCounts(), "1 passed, 0 failed");

    app.trigger("file.saveAs");
    app.chooseFile(app.folder().path("work.dltlw"));
    app.restart();
    app.open(app.folder().path("work.dltlw"));
    QCOMPARE(app.ruleCounts(), "1 passed, 0 failed");

    openTable(app, "case,activity\n1,Release A\n2,Release e\n", "july.csv");
    VERIFY_CONTAINS(app.ruleCounts().toStdString(), "no activity 'Release_E'");
}

void OutcomesTest::closingActivitiesMakeOpenCasesPending() {
    Driver app;
    openTable(app, "case,activity\n1,Invoice\n1,Close\n2,Invoice\n3,Invoice\n3,Pay\n", "log.csv");
    app.addRule("Paid", "G (Invoice -> F Pay)");
    QCOMPARE(app.ruleCounts(), "1 passed, 2 failed");
    app.trigger("page.data");
    app.clickCell(
        "Closing activities",
        static_cast<int>(app.column("Closing activities", 0).split('|').indexOf("Close")));
    QCOMPARE(app.ruleCounts(), "1 passed, 1 pending, 1 failed");
    app.trigger("edit.undo");
    QCOMPARE(app.ruleCounts(), "1 passed, 2 failed");
}

WINDOW_TEST_SUITE(OutcomesTest)
#include "tst_outcomes.moc"
