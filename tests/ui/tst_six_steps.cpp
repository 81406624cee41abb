// An analyst's work from a dropped file to next month's export, by clicks and keys alone.
#include "editing/rule_kinds.h"
#include "rules/sentence_edit.h"
#include "support/run_console.h"
#include "ui/driver.h"
#include "ui/invoices.h"
#include "widgets/column_chart.h"
#include "widgets/text.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>

using namespace dltl::test;
using namespace dltl::ui;

class SixStepsTest : public QObject {
    Q_OBJECT

private slots:
    void fiveClicksLeadFromAFileToAnExplainedFinding();
    void typingReplacesTheGuessedLimit();
    void theOverviewTellsWhatIsInTheLogAndWhatIsOdd();
    void listsAndTypingEditTheSameSentence();
    void everyKindOfRuleCanBeFilledIn();
    void aSlipIsUnderlinedAndMended();
    void theLimitIsDraggedAndFailuresAreTraced();
    void findingsAreReviewedByKeyboardAndExported();
    void theCalendarAndClosingActivitiesChangeOutcomes();
    void onlyWhatIsNewShowsInTheNextExport_data();
    void onlyWhatIsNewShowsInTheNextExport();
    void rulesGoToAFileAndComeBack();
};

namespace {

SentenceEdit& sentenceEditOf(Driver& app) {
    return static_cast<SentenceEdit&>(app.find<QPlainTextEdit>("Sentence"));
}

QAbstractItemView& openList() {
    QWidget* popup = QApplication::activePopupWidget();
    if (popup == nullptr)
        qFatal("no list is open");
    return *popup->findChild<QAbstractItemView*>("Choices");
}

/// Column 0 is the box that ticks it.
void clickChoice(Driver& app, const QString& label, int column = 1) {
    QAbstractItemView& list = openList();
    const QModelIndexList found =
        list.model()->match(list.model()->index(0, 1), Qt::DisplayRole, label, 1, Qt::MatchExactly);
    QVERIFY2(!found.isEmpty(), qPrintable(label));
    app.click(*list.viewport(), list.visualRect(found[0].siblingAtColumn(column)).center());
}

void clickPiece(Driver& app, std::size_t piece) {
    SentenceEdit& editor = sentenceEditOf(app);
    app.click(*editor.viewport(),
              editor.boxesOf(editor.pieces().at(piece)).first().center().toPoint());
}

void fillIn(Driver& app, const QString& field, const QString& text) {
    app.find(field).setFocus();
    app.press(QKeySequence::SelectAll);
    app.type(text);
    app.press(Qt::Key_Return);
}

} // namespace

void SixStepsTest::fiveClicksLeadFromAFileToAnExplainedFinding() {
    Driver app;
    app.drop(app.window(), {app.folder().write("may.csv", invoicesOfMay)});
    app.clickButton("Open");
    app.clickButton("A step follows in time");
    clickChoice(app, "Invoice");
    clickChoice(app, "Pay");
    app.click(app.find("failed"));

    QCOMPARE(app.column("Findings", "Case"), "cancelled|late|later|never");
    QVERIFY(app.label("Finding's timeline reasons").startsWith("No Pay came after it"));
    app.press(Qt::Key_Down);
    QCOMPARE(app.label("Finding's timeline reasons"),
             "Pay came on Monday 20 May, 11 days late; it was due by Thursday 9 May.");
    QCOMPARE(app.column("Finding's timeline", "Activity"), "Invoice|Pay was due|Pay");
    QCOMPARE(app.column("Finding's timeline", "Time"),
             "2 May 2024 09:00|9 May 2024|20 May 2024 09:00");
    QCOMPARE(app.column("Finding's timeline", "Gap"), "||+18 d");
}

void SixStepsTest::typingReplacesTheGuessedLimit() {
    Driver app;
    openInvoices(app);
    app.clickButton("A step follows in time");
    clickChoice(app, "Invoice");
    clickChoice(app, "Pay");
    app.type("20");
    QVERIFY(sentenceEditOf(app).text().ends_with("within 20 days"));
}

void SixStepsTest::theOverviewTellsWhatIsInTheLogAndWhatIsOdd() {
    Driver app;
    openInvoices(app);
    QCOMPARE(app.words("figure1"), "7 cases, 13 events");
    QCOMPARE(app.words("figure2"), "3 d median duration of a case");
    QCOMPARE(app.words("figure5"), "1 May 2024 to 31 May 2024");
    QCOMPARE(app.column("Usual paths", "Cases"), "4|2|1");
    QCOMPARE(
        app.column("About this data", 0),
        "Amount could give the money at stake|Cases with only one event: 2|No User in 1 Pay event");

    app.clickCell("About this data", 2);
    QCOMPARE(app.column("Cases", "Case"), "later");
    app.press(QKeySequence::Back);
    app.clickCell("Usual paths", 1, 1);
    QCOMPARE(app.column("Cases", "Case"), "never|young");
    app.press(QKeySequence::Back);
    app.clickCell("About this data", 0);
    COMPARE_TEXT(app.workbench().document.workspace().amountColumn, "Amount");
    QVERIFY(app.column("About this data", 0).startsWith("Cases with"));
}

void SixStepsTest::listsAndTypingEditTheSameSentence() {
    Driver app;
    openInvoices(app);
    app.clickButton("A step needs a later one");
    QCOMPARE(app.label("sentenceProblem"), "Fill in the blanks: click one, or press Enter.");
    app.type("inv");
    app.press(Qt::Key_Return);
    clickChoice(app, "Pay", 0);
    QCOMPARE(app.words("failed"), "3 cases failed: 3 never");
    clickChoice(app, "Cancel", 0);
    app.press(Qt::Key_Return);
    COMPARE_TEXT(sentenceEditOf(app).text(), R"(every "Invoice" is followed by "Pay" or "Cancel")");
    QCOMPARE(app.words("failed"), "2 cases failed: 2 never");

    app.type(" within 3 days");
    app.press(Qt::Key_Escape);
    QCOMPARE(app.words("pending"), "1 pending: not due yet");
    QCOMPARE(app.words("failed"), "3 cases failed: 2 late, 1 never");
    clickPiece(app, 2);
    app.type("20");
    clickChoice(app, "20 working days");
    app.clickButton("only if…");
    clickChoice(app, "Vendor");
    clickChoice(app, "Acme");
    COMPARE_TEXT(
        app.workbench().document.rules().at(0).text,
        R"(every "Invoice" with Vendor = "Acme" is followed by "Pay" or "Cancel" within 20 working days)");
    QCOMPARE(app.words("not applicable"), "4 not applicable");
    QCOMPARE(
        app.column("Rule list", 0),
        "Every Invoice with Vendor = Acme is followed by Pay or Cancel within 20 working days");

    fillIn(app, "Rule name", "Paid in time");
    clickPiece(app, 0);
    clickChoice(app, "Block");
    QCOMPARE(app.column("Rule list", 0), "Paid in time");
    app.trigger("edit.undo");
    QVERIFY(sentenceEditOf(app).text().starts_with(R"(every "Invoice" with)"));
}

void SixStepsTest::everyKindOfRuleCanBeFilledIn() {
    Driver app(Driver::Models::Untested);
    app.open(sourcePath("examples/starters/purchase-to-pay.csv.gz"));
    app.clickButton("Open");
    for (const dltl::core::RuleFamily& family : dltl::core::ruleFamilies()) {
        for (const dltl::core::RuleStart& start : family.starts) {
            app.trigger("rule.new");
            app.clickButton(qt(start.title));
            for (int activity = 0; QApplication::activePopupWidget() != nullptr;) {
                const std::vector pieces = sentenceEditOf(app).pieces();
                using enum dltl::core::Piece::Kind;
                const auto kind =
                    std::ranges::find(pieces, true, &dltl::core::Piece::isBlank)->kind;
                const bool isOfDate = start.sentence.find("date") != std::string_view::npos;
                app.type(kind == Number      ? "1000"
                         : kind == Attribute ? (isOfDate ? "Due" : "Amount")
                         : activity++ == 0   ? "Receive Inv"
                                             : "Pay");
                app.press(Qt::Key_Return);
            }
            QVERIFY2(app.workbench().live.state() == LiveCheck::State::Done,
                     sentenceEditOf(app).text().c_str());
        }
    }
    QCOMPARE(app.workbench().document.rules().size(), 19U);
}

void SixStepsTest::aSlipIsUnderlinedAndMended() {
    Driver app;
    openInvoices(app);
    app.clickButton("Type a sentence");
    sentenceEditOf(app).insertPlainText(R"(Paid: every "Invoce" is followed by "Pay")");
    app.settle();
    QCOMPARE(app.column("Rule list", 0), "Paid");
    QCOMPARE(sentenceEditOf(app).extraSelections().at(0).cursor.selectedText(), R"("Invoce")");
    QCOMPARE(app.words("failed"), "– failed");
    app.trigger("page.findings");
    QCOMPARE(app.words("unchecked"), "⚠ No result for 1 rule");
    app.click(app.find("unchecked"));
    app.clickButton("Use the suggestion");
    QCOMPARE(app.words("failed"), "3 cases failed: 3 never");
}

void SixStepsTest::theLimitIsDraggedAndFailuresAreTraced() {
    Driver app;
    openInvoices(app);
    addPaidInTime(app);
    auto& chart = static_cast<ColumnChart&>(app.find("Limit"));
    COMPARE_TEXT(chart.data()->title, "Days until Pay");
    QCOMPARE(app.label("limitNote"), "Not shown: 3 with no such Pay after it.");

    const auto at = [&](double days) {
        return QPoint(qRound(chart.placeOf(days)), chart.height() / 2);
    };
    QTest::mousePress(&chart, Qt::LeftButton, {}, at(7));
    QTest::mouseMove(&chart, at(18));
    app.settle();
    QCOMPARE(app.words("failed"), "3 cases failed: 2 never, 1 late");
    QTest::mouseRelease(&chart, Qt::LeftButton, {}, at(18));
    app.settle();
    QVERIFY(sentenceEditOf(app).text().ends_with("within 18 days"));
    app.press(Qt::SHIFT | Qt::Key_Left);
    QCOMPARE(app.words("failed"), "4 cases failed: 2 late, 2 never");

    // Bob paid late, but the invoice was Ann's.
    QCOMPARE(app.column("Failure rates", "Value"), "Ann|Cy");
    QCOMPARE(app.column("Failure rates", "Failed"), "3|1");
    app.click(app.find("attribute"));
    app.pickFromMenu("Vendor");
    QCOMPARE(app.column("Failure rates", "Failure rate"), "100%|33.3%");
    app.clickCell("Failure rates", 0, 2);
    QCOMPARE(app.column("Findings", "Case"), "late|later|never");
    app.press(QKeySequence::Back);

    app.click(app.find("over time"));
    app.pickFromMenu("by week");
    auto& trend = static_cast<ColumnChart&>(app.find("Failure rate over time"));
    app.click(trend, trend.cellOf(1).center().toPoint());
    QCOMPARE(app.words("findingPick"), "✕  Only those of the period week of 2024-05-06");
    QCOMPARE(app.column("Findings", "Case"), "cancelled|later|never");
}

void SixStepsTest::findingsAreReviewedByKeyboardAndExported() {
    Driver app;
    openInvoices(app);
    app.clickCell("About this data", 0);
    addPaidInTime(app);
    app.press(Qt::CTRL | Qt::Key_3);
    QCOMPARE(app.column("Findings", "Amount"), "900.00|700.50|500.00|50.00");

    app.press(Qt::Key_C);
    QCOMPARE(app.label("Finding's timeline case"), "Case later");
    app.press(Qt::Key_Return);
    app.type("=agreed by phone");
    app.press(Qt::Key_Return);
    app.press(Qt::Key_A);
    app.press(QKeySequence::Undo);
    QCOMPARE(app.label("Finding's timeline case"), "Case later");
    app.press(Qt::Key_A);
    app.press(Qt::SHIFT | Qt::Key_Down);
    QCOMPARE(app.label("reviewStanding"), "2 findings selected");
    app.press(Qt::Key_A);
    QCOMPARE(app.words("view.open") + app.words("view.confirmed") + app.words("view.accepted"),
             "Open 0Confirmed 1Accepted 3");
    app.press(QKeySequence::Undo);
    QCOMPARE(app.column("Findings", "Case"), "late|cancelled");
    app.press(QKeySequence::Redo);
    QCOMPARE(app.words("view.accepted"), "Accepted 3");
    app.press(QKeySequence::Undo);

    app.click(app.find("view.all"));
    QCOMPARE(app.column("Findings", "Status").split('|').count("open"), 2);
    QCOMPARE(app.column("Findings", "Status").split('|').count("pending"), 1);
    app.clickButton("Export to Excel");
    app.chooseFile(app.folder().path("findings"));
    QVERIFY(app.folder().read("findings.xlsx").starts_with("PK"));
    app.click(app.find("view.accepted"));
    app.clickButton("Export to Excel");
    app.chooseFile(app.folder().path("accepted.csv"));
    VERIFY_CONTAINS(app.folder().read("accepted.csv"), "700.5,accepted,'=agreed by phone,");
    QCOMPARE(std::ranges::count(app.folder().read("accepted.csv"), '\n'), 2);

    // The console reads the same reviews.
    app.press(QKeySequence::Save);
    app.chooseFile(app.folder().path("audit.dltlw"));
    runConsole(app.folder(), {"--workspace", "audit.dltlw", "--findings", "all.csv"});
    VERIFY_CONTAINS(app.folder().read("all.csv"), "900,confirmed,");
    VERIFY_CONTAINS(app.folder().read("all.csv"), "500,open,");
}

void SixStepsTest::theCalendarAndClosingActivitiesChangeOutcomes() {
    Driver app;
    app.openLog("Case,Activity,Time\n1,Invoice,2024-05-01T07:30Z\n1,Close,2024-05-02T10:00Z\n2,"
                "Invoice,2024-05-09T12:00Z\n",
                "log.csv");
    app.clickButton("Open");
    app.workbench().navigation.startRule(R"(every "Invoice" happens in working hours)");
    app.workbench().navigation.startRule(R"(every "Invoice" is followed by "Pay")");
    app.workbench().document.declareActivity("Pay");
    app.trigger("page.data");
    const auto counts = [&](int rule) { return app.ruleCounts().section('|', rule, rule); };
    QCOMPARE(counts(0), "1 passed, 1 failed");

    app.choose("Time zone", "Europe/Amsterdam");
    QCOMPARE(app.label("logSummary"), "2 cases · as of 9 May 2024 · Europe/Amsterdam");
    QCOMPARE(counts(0), "2 passed, 0 failed");
    fillIn(app, "Working hours", "Monday to Friday 10 till late");
    QVERIFY(app.label("calendarFault").startsWith("⚠ Not taken yet"));
    fillIn(app, "Working hours", "Monday to Friday 10:00 to 18:00");
    QCOMPARE(counts(0), "1 passed, 1 failed");
    fillIn(app, "Holidays", "2024-05-09");
    QCOMPARE(counts(0), "0 passed, 2 failed");
    app.trigger("edit.undo");
    app.clickButton("Add holidays from a file…");
    app.chooseFile(app.folder().write("days.csv", "Day,Name\n2024-05-09,Ascension\n"));
    QCOMPARE(app.find<QLineEdit>("Holidays").text(), "2024-05-09");
    QCOMPARE(counts(0), "0 passed, 2 failed");

    QCOMPARE(counts(1), "0 passed, 2 failed");
    app.clickCell(
        "Closing activities",
        static_cast<int>(app.column("Closing activities", 0).split('|').indexOf("Close")));
    QCOMPARE(counts(1), "0 passed, 1 pending, 1 failed");
}

void SixStepsTest::onlyWhatIsNewShowsInTheNextExport_data() {
    QTest::addColumn<QString>("entry");
    QTest::newRow("appended") << "Append";
    QTest::newRow("in its place") << "Replace";
}

void SixStepsTest::onlyWhatIsNewShowsInTheNextExport() {
    QFETCH(const QString, entry);
    Driver app;
    openInvoices(app);
    addPaidInTime(app);
    app.trigger("page.findings");
    app.press(Qt::Key_A);

    const std::string_view earlier = invoicesOfMay.substr(
        0, entry == "Append" ? invoicesOfMay.find('\n') + 1 : std::string_view::npos);
    app.clickButton("Load a newer export");
    app.pickFromMenu(entry);
    app.chooseFile(app.folder().write(
        "june.csv",
        std::string(earlier) +
            "june,Invoice,2024-06-03 09:00,Ann,Acme,10\njune,Pay,2024-06-28 09:00,Bob,Acme,10\n"));
    app.clickButton("Open");
    QCOMPARE(app.words("figure4"), "2 findings are new in this export");
    QCOMPARE(app.column("Your rules", "Change"), "▲ 2");
    app.trigger("page.findings");
    QCOMPARE(app.column("Findings", "Case"), "june|young"); // That one was pending.
    QCOMPARE(app.words("view.accepted"), "Accepted 1");

    app.press(QKeySequence::Save);
    app.chooseFile(app.folder().path("audit.dltlw"));
    app.restart();
    app.open(app.folder().path("audit.dltlw"));
    app.click(app.find("figure4"));
    QCOMPARE(app.column("Findings", "Case"), "june|young");
    QCOMPARE(app.words("view.accepted"), "Accepted 1");
}

void SixStepsTest::rulesGoToAFileAndComeBack() {
    Driver app;
    openInvoices(app);
    app.drop(app.window(),
             {app.folder().write(
                 "team.rules",
                 "time zone Europe/Rome\nholidays 2024-05-01\n# severity: high\n# owner: Payables\n"
                 "Paid: every \"Invoice\" is followed by \"Pay\" within 7 days\nevery case has "
                 "\"Pay\" at most 1 time\n")});
    QCOMPARE(app.column("Your rules", "Rule"), "Paid|Every case has Pay at most 1 time");
    QCOMPARE(app.column("Your rules", "Failed"), "4|–");
    QVERIFY(app.label("logSummary").endsWith("Europe/Rome"));

    app.trigger("page.rules");
    app.clickButton("Export…");
    app.chooseFile(app.folder().path("mine"));
    COMPARE_TEXT(
        app.folder().read("mine.rules"),
        "time zone Europe/Rome\nholidays 2024-05-01\n\n# severity: high\n# owner: Payables\n"
        "Paid: every \"Invoice\" is followed by \"Pay\" within 7 days\n\nEvery case has Pay at "
        "most 1 time: every case has \"Pay\" at most 1 time\n");

    app.clickButton("Import…");
    app.chooseFile(
        app.folder().write("other.rules", "holidays 2024-05-02\nno case has \"Block\"\n"));
    VERIFY_CONTAINS(app.notices(), "differ in the holidays");
    QCOMPARE(app.workbench().document.rules().size(), 2U);
    app.clickButton("Keep My Settings");
    QCOMPARE(app.workbench().document.rules().size(), 3U);
    COMPARE_TEXT(app.workbench().document.workspace().calendar.holidays.at(0), "2024-05-01");
}

WINDOW_TEST_SUITE(SixStepsTest)

#include "tst_six_steps.moc"
