// Reviews and the comparison of exports, where work could be lost or a number could mislead.
#include "ui/driver.h"
#include "ui/invoices.h"

#include <QDir>
#include <QFile>
#include <QLineEdit>

using namespace dltl::test;
using namespace dltl::ui;

class FollowUpTest : public QObject {
    Q_OBJECT

private slots:
    void aCommentOnManyKeepsTheSelectionAndTheirComments();
    void savingTakesWhatIsBeingTyped();
    void aChangedFindingKeepsItsOwnComment();
    void onlyLikeRunsAreCompared();
    void aLogThatIsMerelyOpenedIsNotCompared();
    void theComparisonSurvivesACrash();
    void aNewWorkspaceDoesNotAdoptOldReviews();
    void anEncodingIsOneClickAway();
    void aColumnThatHasVanishedCanBeChosenAnew();
};

namespace {

std::string invoicesOfJune() {
    return std::string(invoicesOfMay) +
           "june,Invoice,2024-06-03 09:00,Ann,Acme,10\njune,Pay,2024-06-28 09:00,Bob,Acme,10\n";
}

void turnToFindings(Driver& app) {
    openInvoices(app);
    addPaidInTime(app);
    app.trigger("page.findings");
}

void comment(Driver& app, const QString& text) {
    app.press(Qt::Key_Return);
    app.type(text);
    app.press(Qt::Key_Return);
}

} // namespace

void FollowUpTest::aCommentOnManyKeepsTheSelectionAndTheirComments() {
    Driver app(Driver::Models::Untested);
    turnToFindings(app);
    comment(app, "own");
    app.press(QKeySequence::SelectAll);
    comment(app, "all");
    app.press(Qt::Key_C);
    QCOMPARE(app.words("view.confirmed"), "Confirmed 4");

    app.clickButton("Export to Excel");
    app.chooseFile(app.folder().path("f.csv"));
    VERIFY_CONTAINS(app.folder().read("f.csv"), "confirmed,own; all,");
    VERIFY_CONTAINS(app.folder().read("f.csv"), "confirmed,all,");

    for (int step = 0; step < 3; ++step)
        app.trigger("edit.undo");
    QCOMPARE(app.label("reviewStanding"), "Not reviewed yet");
}

void FollowUpTest::savingTakesWhatIsBeingTyped() {
    Driver app(Driver::Models::Untested);
    turnToFindings(app);
    app.press(Qt::Key_Return);
    app.type("half a note");
    app.press(QKeySequence::Save);
    app.chooseFile(app.folder().path("w.dltlw"));
    app.trigger("page.rules");
    app.find("Rule name").setFocus();
    app.press(QKeySequence::SelectAll);
    app.type("Mine");
    app.press(QKeySequence::Save);

    app.restart();
    app.open(app.folder().path("w.dltlw"));
    QCOMPARE(app.column("Your rules", "Rule"), "Mine");
    app.trigger("page.findings");
    QCOMPARE(app.find<QLineEdit>("Comment").text(), "half a note");
}

void FollowUpTest::aChangedFindingKeepsItsOwnComment() {
    Driver app(Driver::Models::Untested);
    turnToFindings(app);
    comment(app, "agreed");
    app.press(Qt::Key_A);
    app.workbench().live.typeSentence(R"(every "Invoice" is followed by "Pay" within 6 days)");
    app.settle();
    app.clickCell("Findings", 0, 2);
    QCOMPARE(app.column("Findings", "Status").section('|', 0, 1), "changed|open");
    QCOMPARE(app.label("reviewStanding"), "It has changed since it was accepted");
    QCOMPARE(app.find<QLineEdit>("Comment").text(), "agreed");
}

void FollowUpTest::onlyLikeRunsAreCompared() {
    Driver app(Driver::Models::Untested);
    openInvoices(app);
    addPaidInTime(app);
    app.trigger("page.data");
    app.find("As of").setFocus();
    app.type("31.13.2024");
    app.press(Qt::Key_Return);
    QVERIFY(app.label("calendarFault").startsWith("⚠ Not taken yet"));
    app.press(QKeySequence::SelectAll);
    app.type("2024-05-31");
    app.press(Qt::Key_Return);

    app.trigger("file.newer");
    app.chooseFile(app.folder().write("june.csv", invoicesOfJune()));
    app.clickButton("Open");
    QCOMPARE(app.words("figure4"), "2 findings are new in this export");
    QCOMPARE(app.column("Your rules", "Change"), "▲ 2");

    app.workbench().document.setScope("F Pay");
    app.settle();
    QCOMPARE(app.column("Your rules", "Change"), "");
    QCOMPARE(app.words("figure4"), "1 new by this export or your changes");
}

void FollowUpTest::aLogThatIsMerelyOpenedIsNotCompared() {
    Driver app(Driver::Models::Untested);
    turnToFindings(app);
    app.drop(app.window(), {app.folder().write("june.csv", invoicesOfJune())});
    app.clickButton("Open");
    QCOMPARE(app.words("figure4"), "6 findings are open");
    app.clickButton("Show What Is New");
    QCOMPARE(app.column("Findings", "Case"), "june|young");
}

void FollowUpTest::theComparisonSurvivesACrash() {
    Driver app(Driver::Models::Untested);
    turnToFindings(app);
    app.trigger("file.newer");
    app.chooseFile(app.folder().write("june.csv", invoicesOfJune()));
    app.clickButton("Open");
    const QDir copies(app.workbench().userFolder + "/recovery");
    const auto isCopied = [&] {
        const QFileInfoList found = copies.entryInfoList({"*.dltlw"});
        return !found.isEmpty() &&
               readFile(found[0].filePath().toStdString()).find("june.csv") != std::string::npos;
    };
    QVERIFY(QTest::qWaitFor(isCopied, 60'000));
    app.restart();
    app.clickButton("Restore It");
    QCOMPARE(app.column("Your rules", "Change"), "▲ 2");
}

void FollowUpTest::aNewWorkspaceDoesNotAdoptOldReviews() {
    Driver app(Driver::Models::Untested);
    turnToFindings(app);
    app.press(Qt::Key_A);
    app.press(QKeySequence::Save);
    app.chooseFile(app.folder().path("w.dltlw"));
    QVERIFY(QFile::remove(QString::fromStdString(app.folder().path("w.dltlw"))));

    app.restart();
    turnToFindings(app);
    app.press(QKeySequence::Save);
    app.chooseFile(app.folder().path("w.dltlw"));
    QVERIFY(app.folder().read("w.dltlw.sqlite.replaced-1").starts_with("SQLite"));
    QVERIFY(!QFile::exists(QString::fromStdString(app.folder().path("w.dltlw.sqlite"))));
}

void FollowUpTest::anEncodingIsOneClickAway() {
    Driver app(Driver::Models::Untested);
    app.openLog("Case,Activity,Time\n1,Pr\xFC"
                "fen,2024-05-01\nTotal,,\n",
                "log.csv");
    app.clickButton("Read it as windows-1252");
    app.clickButton("Open");
    COMPARE_TEXT(app.workbench().document.log()->profile.activities.back().name, "Prüfen");
    QVERIFY(!app.column("About this data", 0).contains("no event left"));
}

void FollowUpTest::aColumnThatHasVanishedCanBeChosenAnew() {
    Driver app;
    openInvoices(app);
    addPaidInTime(app);
    Document& document = app.workbench().document;
    document.setAmountColumn("Price");
    document.setShownColumns({"Plant"});
    app.trigger("page.findings");
    app.clickButton("Choose the Amounts…");
    app.pickFromMenu("Amount");
    COMPARE_TEXT(document.workspace().amountColumn, "Amount");
    app.clickButton("Choose the Columns…");
    app.find<QListWidget>("Columns in the Report")
        .findItems("Plant", Qt::MatchExactly)
        .at(0)
        ->setCheckState(Qt::Unchecked);
    app.clickButton("OK");
    QCOMPARE(app.column("Findings", "Amount"), "900.00|700.50|500.00|50.00");
}

WINDOW_TEST_SUITE(FollowUpTest)

#include "tst_follow_up.moc"
