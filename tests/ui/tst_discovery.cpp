// Suggested rules and the groups in which a rule fails, through the window.
#include "base/text.h"
#include "ui/driver.h"

using namespace dltl::core;
using namespace dltl::test;

class DiscoveryTest : public QObject {
    Q_OBJECT

private slots:
    void suggestionsLeadToTheirExceptions();
    void suggestionsAreAddedAndDismissed();
    void suggestionsFollowTheFilter();
    void theHoursOfTheLogAreOneClickAway();
    void aGroupBecomesTheFilter();
    void aGroupBecomesAnException_data();
    void aGroupBecomesAnException();
};

namespace {

constexpr const char* approved = R"(every "Order" is preceded by "Approve")";
constexpr int causesFilter = 4;
constexpr int causesExcept = 5;

/// Of 400 orders, 20 lack their approval: 16 of Acme's 40, and 4 others. Three are paid twice.
void openOrders(Driver& app) {
    std::string text = "Order,Activity,Time,Vendor,Amount\n";
    for (int order = 0; order < 400; ++order) {
        const bool isAcme = order % 10 == 0;
        const auto add = [&](const char* activity, int hour) {
            appendAll(text, order, ',', activity, ',',
                      QDate(2024, 1, 1)
                          .addDays(order % 5 + 7 * (order * 7 % 23))
                          .toString(Qt::ISODate)
                          .toStdString(),
                      ' ', 10 + hour + order % 3, order % 2 == 0 ? ":10," : ":40,",
                      isAcme ? "Acme" : concat('V', order % 7), ",100\n");
        };
        add("Request", 0);
        if (isAcme ? order % 50 >= 20 : order % 100 != 1)
            add("Approve", 1);
        add("Order", 2);
        add("Pay", 3);
        if (order % 150 == 7)
            add("Pay", 4);
    }
    app.drop(app.window(), {app.folder().write("orders.csv", text)});
    app.clickButton("Open");
}

int rowOf(Driver& app, const QString& view, const QString& words) {
    const QStringList rows = app.column(view, 0).split('|');
    return static_cast<int>(rows.indexOf(rows.filter(words).value(0, words)));
}

void startRule(Driver& app, const Rule& rule) {
    openOrders(app);
    app.workbench().document.setAmountColumn("Amount");
    app.workbench().document.addRule(rule);
    app.workbench().navigation.showRule(
        rule.kind == RuleKind::Formula ? dltl::ui::Page::Logic : dltl::ui::Page::Rules, 0);
    app.settle();
}

} // namespace

void DiscoveryTest::suggestionsLeadToTheirExceptions() {
    Driver app;
    openOrders(app);
    const int row = rowOf(app, "Suggested rules", approved);
    QCOMPARE(app.column("Suggested rules", "Exceptions").split('|').value(row), "20");
    app.clickCell("Suggested rules", row);
    QCOMPARE(app.workbench().navigation.page(), dltl::ui::Page::Cases);
    QCOMPARE(app.column("Cases", "Outcome").split('|'), QStringList(20, "failed"));
    QVERIFY(app.workbench().document.rules().empty());
}

void DiscoveryTest::suggestionsAreAddedAndDismissed() {
    Driver app;
    openOrders(app);
    const QString once = R"(every case has "Pay" at most 1 time)";
    app.doubleClickCell("Suggested rules", rowOf(app, "Suggested rules", approved), 3);
    QCOMPARE(app.column("Your rules", "Failed"), "20");
    QCOMPARE(rowOf(app, "Suggested rules", approved), -1);
    app.clickCell("Suggested rules", rowOf(app, "Suggested rules", once), 4);
    QCOMPARE(rowOf(app, "Suggested rules", once), -1);

    app.press(QKeySequence::Save);
    app.chooseFile(app.folder().path("w.dltlw"));
    app.restart();
    app.open(app.folder().path("w.dltlw"));
    QVERIFY(app.view("Suggested rules").model()->rowCount() > 0);
    QCOMPARE(rowOf(app, "Suggested rules", once), -1);
    app.clickButton("Restore 1 dismissed");
    QVERIFY(rowOf(app, "Suggested rules", once) >= 0);
}

void DiscoveryTest::suggestionsFollowTheFilter() {
    Driver app;
    openOrders(app);
    app.workbench().document.setScope(R"f(x.("(x)x[Vendor] != 'Acme'"))f");
    app.settle();
    QCOMPARE(app.column("Suggested rules", "Exceptions")
                 .split('|')
                 .value(rowOf(app, "Suggested rules", approved)),
             "4");
}

void DiscoveryTest::theHoursOfTheLogAreOneClickAway() {
    Driver app;
    openOrders(app);
    app.clickCell("About this data", rowOf(app, "About this data", "of the events fall in"), 1);
    COMPARE_TEXT(join(app.workbench().document.workspace().calendar.workingHours, "|"),
                 "Monday to Friday 10:00 to 16:00");
    QCOMPARE(rowOf(app, "About this data", "of the events fall in"), -1);
}

void DiscoveryTest::aGroupBecomesTheFilter() {
    Driver app;
    startRule(app, {"Approved", approved, RuleKind::Sentence});
    QCOMPARE(app.column("Causes", 0), "with Vendor = Acme");
    QCOMPARE(app.column("Causes", "Fail"), "40%");
    QCOMPARE(app.column("Causes", "Share"), "80%");
    QCOMPARE(app.column("Causes", "Amount"), "1,600.00");
    app.clickCell("Causes", 0, causesFilter);
    const Tally tally = app.workbench().live.currentResult()->tally();
    QCOMPARE(tally.of(Outcome::Failed), 16U);
    QCOMPARE(tally.total(), 40U);
}

void DiscoveryTest::aGroupBecomesAnException_data() {
    QTest::addColumn<int>("kind");
    QTest::newRow(approved) << static_cast<int>(RuleKind::Sentence);
    QTest::newRow("Precedence[Approve, Order]") << static_cast<int>(RuleKind::Constraint);
    QTest::newRow("WHERE (F Pay) G (Order -> O Approve)") << static_cast<int>(RuleKind::Formula);
}

void DiscoveryTest::aGroupBecomesAnException() {
    QFETCH(const int, kind);
    Driver app(Driver::Models::Untested);
    startRule(app, {"Approved", QTest::currentDataTag(), static_cast<RuleKind>(kind)});
    const bool isOnLogic = app.workbench().navigation.page() == dltl::ui::Page::Logic;
    if (isOnLogic)
        app.trigger("panel.shared");
    app.clickCell(isOnLogic ? "Where It Fails" : "Causes", 0, causesExcept);
    const auto tally = [&] { return app.workbench().ruleChecks.resultOf(0)->all[0]->tally(); };
    QCOMPARE(tally().of(Outcome::Failed), 4U);
    QCOMPARE(tally().total(), 360U);
    COMPARE_TEXT(app.workbench().document.rules()[0].name, "Approved");
    app.workbench().document.undoStack().undo();
    app.settle();
    QCOMPARE(tally().of(Outcome::Failed), 20U);
}

WINDOW_TEST_SUITE(DiscoveryTest)
#include "tst_discovery.moc"
