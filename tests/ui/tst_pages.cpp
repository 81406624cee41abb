// What the seven pages share, and what keeps reviews safe.
#include "ui/invoices.h"
#include "widgets/cells.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QDockWidget>
#include <QHeaderView>
#include <QLineEdit>
#include <QSpinBox>
#include <QTableView>

using namespace dltl::test;
using namespace dltl::ui;

class PagesTest : public QObject {
    Q_OBJECT

private slots:
    void eachKindOfFileOpensOnItsPage();
    void withNothingLoadedEachPageSaysSo();
    void onlyLogicSpeaksLogicOrHasDocks();
    void oneSelectionHoldsForAllPages();
    void casesShowPathsAndEveryRule();
    void aClickedValueBecomesAFilter();
    void findingsSortGroupAndAreSampled();
    void tablesAndChartsCopyAndExport();
    void aColumnGetsAnotherRoleOrType();
    void unsavedReviewsSurviveACrash();
    void aCommentDoesNotRenewAnOutdatedReview();
    void aCommentIsKeptWhenAnotherFindingIsPicked();
    void reviewsComeBackFromAFile();
};

namespace {

const QStringList analystPages = {"overview", "rules", "findings", "cases", "map", "data"};

/// Of the widgets in view: their texts, tips, headings and first cells.
QStringList visibleTexts(Driver& app) {
    QStringList texts;
    for (const QWidget* widget : app.window().centralWidget()->findChildren<QWidget*>()) {
        if (!widget->isVisible())
            continue;
        texts += {widget->property("text").toString(), widget->toolTip(), widget->accessibleName()};
        const auto* view = qobject_cast<const QAbstractItemView*>(widget);
        for (int column = 0; view != nullptr && column < view->model()->columnCount(); ++column)
            for (const int role : {Qt::DisplayRole, Qt::ToolTipRole})
                texts += {view->model()->headerData(column, Qt::Horizontal, role).toString(),
                          view->model()->index(0, column).data(role).toString()};
    }
    return texts;
}

void clickHeading(Driver& app, const QString& table, int column) {
    QHeaderView& header = *app.find<QTableView>(table).horizontalHeader();
    app.click(*header.viewport(),
              {header.sectionViewportPosition(column) + header.sectionSize(column) / 2, 5});
}

void openFindings(Driver& app) {
    openInvoices(app);
    addPaidInTime(app);
    app.trigger("page.findings");
}

} // namespace

void PagesTest::eachKindOfFileOpensOnItsPage() {
    Driver app;
    const auto page = [&] { return app.workbench().navigation.page(); };
    app.drop(app.window(), {app.folder().write("log.mod", smallLog)});
    QCOMPARE(page(), Page::Logic);
    openInvoices(app);
    QCOMPARE(page(), Page::Overview);
    app.drop(app.window(), {app.folder().write("model.decl", "Response[Invoice, Pay]\n")});
    QCOMPARE(app.find<QPlainTextEdit>("Sentence").toPlainText(),
             R"(every "Invoice" is followed by "Pay")");
    QCOMPARE(page(), Page::Rules);
    app.drop(app.window(), {app.folder().write("formulas.txt", "F Pay\n")});
    QCOMPARE(page(), Page::Logic);
}

void PagesTest::withNothingLoadedEachPageSaysSo() {
    Driver app;
    QVERIFY(app.find("startPage").isVisible());
    for (const QString& page : analystPages.mid(1)) {
        app.click(app.find("rail." + page));
        QVERIFY2(visibleTexts(app).contains("No log is open.") &&
                     visibleTexts(app).contains("Open a Log…"),
                 qPrintable(page));
    }
    openInvoices(app);
    app.trigger("page.findings");
    QVERIFY(!visibleTexts(app).filter("there is no rule yet").isEmpty());
    addPaidInTime(app);
    app.trigger("page.findings");
    app.press(QKeySequence::Find);
    app.type("nobody");
    QVERIFY(visibleTexts(app).contains("No finding matches."));
}

void PagesTest::onlyLogicSpeaksLogicOrHasDocks() {
    Driver app;
    openInvoices(app);
    app.addRule("A formula", "G (Block -> F Cancel)");
    addPaidInTime(app);
    for (const QString& page : analystPages) {
        app.trigger("page." + page);
        QCOMPARE(visibleTexts(app).filter(
                     QRegularExpression(R"(\b(traces?|atoms?|vacuous\w*|activations?)\b)",
                                        QRegularExpression::CaseInsensitiveOption)),
                 QStringList());
        for (const QWidget* widget : app.window().centralWidget()->findChildren<QWidget*>()) {
            QVERIFY(!widget->isVisible() || qobject_cast<const QDockWidget*>(widget) == nullptr);
            const bool isControl = widget->isVisible() &&
                                   (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                                   (widget->parentWidget()->focusPolicy() & Qt::TabFocus) == 0;
            QVERIFY2(!isControl || !widget->accessibleName().isEmpty() ||
                         !widget->property("text").toString().isEmpty(),
                     qPrintable(page + ": " + widget->metaObject()->className()));
        }
    }
}

void PagesTest::oneSelectionHoldsForAllPages() {
    Driver app;
    openFindings(app);
    app.clickCell("Findings", 2, 2);
    app.trigger("page.cases");
    QCOMPARE(app.label("Timeline case"), "Case later");
    app.trigger("page.logic");
    QCOMPARE(app.label("traceSummary"), "later breaks the rule at event 1");

    app.trigger("page.rules");
    app.click(app.find("passed"));
    QCOMPARE(app.column("Cases", "Case"), "good|quick");
    app.press(QKeySequence::Back);
    QCOMPARE(app.workbench().navigation.page(), Page::Rules);
    app.trigger("page.cases");
    QCOMPARE(app.label("Timeline case"), "Case later");
    QCOMPARE(app.view("Cases").model()->rowCount(), 7);
}

void PagesTest::casesShowPathsAndEveryRule() {
    Driver app;
    openInvoices(app);
    app.workbench().navigation.startRule(R"(no case has "Block")");
    addPaidInTime(app);
    app.trigger("page.cases");
    app.clickButton("Cases by rule");
    QCOMPARE(app.column("Cases", "Case"), "cancelled|late|later|never|young|good|quick");
    QCOMPARE(app.column("Cases", "No case has Block"),
             "failed|passed|passed|passed|passed|passed|passed");
    QCOMPARE(app.label("Timeline reasons").count("•"), 2);

    app.clickButton("Paths");
    QCOMPARE(app.column("Cases", "Cases"), "2|1|1|1|2");
    app.clickCell("Cases", 0, 2);
    QCOMPARE(app.column("Cases", "Case"), "late|later");
    app.click(app.find("caseSubset"));
    clickHeading(app, "Cases", 4);
    clickHeading(app, "Cases", 4);
    QVERIFY(app.column("Cases", "Duration").startsWith("25 d|18 d|"));
}

void PagesTest::aClickedValueBecomesAFilter() {
    Driver app;
    openFindings(app);
    app.clickButton("Show the whole case");
    QCOMPARE(app.column("Values", 1), "Cy|Bolt|50.00");
    app.clickCell("Values", 1, 1);
    QCOMPARE(app.label("logSummary"), "4 of 7 cases · as of 31 May 2024");
    app.trigger("page.findings");
    QCOMPARE(app.column("Findings", "Case"), "cancelled");
    app.trigger("page.overview");
    QCOMPARE(app.words("figure1"), "4 cases, 8 events");
    app.click(app.find("scopeChip"));
    QCOMPARE(app.words("figure3"), "4 cases break a rule");
}

void PagesTest::findingsSortGroupAndAreSampled() {
    Driver app;
    openFindings(app);
    clickHeading(app, "Findings", 5);
    QCOMPARE(app.column("Findings", "Case"), "late|later|never|cancelled");
    clickHeading(app, "Findings", 5);
    app.clickButton("Group by");
    app.pickFromMenu("Vendor");
    QCOMPARE(app.column("Findings", "Case"), "never|later|late|cancelled");
    QCOMPARE(app.column("Findings", "Vendor"), "Acme|Acme|Acme|Bolt");

    app.clickButton("Draw a sample");
    app.find<QSpinBox>("Sample size").setValue(2);
    app.clickButton("OK");
    VERIFY_CONTAINS(app.words("findingPick").toStdString(),
                    "a random sample of 2 of 4 exceptions (the open findings), with the seed 1");
    app.clickCell("Findings", 0, 2);
    app.press(Qt::Key_C);
    QCOMPARE(app.column("Findings", "Status"), "confirmed|open");
}

void PagesTest::tablesAndChartsCopyAndExport() {
    Driver app;
    openFindings(app);
    app.press(QKeySequence::Copy);
    VERIFY_CONTAINS(QApplication::clipboard()->text().toStdString(),
                    "cancelled\tPay within 7 days of Invoice\tNo Pay came after it");

    app.trigger("page.rules");
    clickHeading(app, "Failure rates", 2);
    app.find("Failure rates").setFocus();
    app.trigger("export.focused");
    app.chooseFile(app.folder().path("rates"));
    QVERIFY(QTest::qWaitFor(
        [&] { return QFile::exists(QString::fromStdString(app.folder().path("rates.csv"))); },
        60'000));
    COMPARE_TEXT(app.folder().read("rates.csv").substr(3),
                 "Value,Failure rate,Failed,Of\nCy,50%,1,2\nAnn,75%,3,4\n");
    app.clickCell("Failure rates", 0, 2);
    QCOMPARE(app.column("Findings", "Case"), "cancelled");

    app.trigger("page.rules");
    app.find("Limit").setFocus();
    app.trigger("export.focused");
    app.chooseFile(app.folder().path("delays.svg"));
    VERIFY_CONTAINS(app.folder().read("delays.svg"), "Days until Pay");
}

void PagesTest::aColumnGetsAnotherRoleOrType() {
    Driver app;
    openInvoices(app);
    app.trigger("page.data");
    QCOMPARE(app.column("Columns", "Role"), "Case ▾|Activity ▾|Time ▾|Person ▾|– ▾|– ▾");
    app.clickCell("Columns", 5, 2);
    app.pickFromMenu("text");
    app.clickButton("Open");
    QVERIFY(app.column("Columns", "Type").endsWith("|text ▾"));
    app.clickCell("Columns", 4, 1);
    app.pickFromMenu("Case");
    app.clickButton("More options");
    app.choose("option.second-case", "Order");
    QCOMPARE(app.workbench().import.source().options.caseColumns,
             (std::vector<std::string>{"Vendor", "Order"}));
    app.choose("option.second-case", "None");
    app.clickButton("Open");
    QCOMPARE(app.label("logSummary"), "2 cases · as of 31 May 2024");
}

void PagesTest::unsavedReviewsSurviveACrash() {
    Driver app;
    openFindings(app);
    app.press(Qt::Key_A);
    const QDir copies(app.workbench().userFolder + "/recovery");
    QVERIFY(QTest::qWaitFor([&] { return !copies.entryList({"*.dltlw"}).isEmpty(); }, 60'000));
    app.restart();
    app.clickButton("Restore It");
    app.trigger("page.findings");
    QCOMPARE(app.words("view.accepted"), "Accepted 1");

    app.trigger("file.close");
    app.clickButton("Discard");
    QCOMPARE(QDir(copies.path()).entryList({"*.sqlite"}), QStringList());
}

void PagesTest::aCommentDoesNotRenewAnOutdatedReview() {
    Driver app;
    openFindings(app);
    app.press(Qt::Key_A);
    app.workbench().live.typeSentence(R"(every "Invoice" is followed by "Pay" within 6 days)");
    app.settle();
    QCOMPARE(app.words("view.open"), "Open 4");
    app.clickCell("Findings", 0, 2);
    QCOMPARE(app.label("reviewStanding"), "It has changed since it was accepted");
    app.press(Qt::Key_Return);
    app.type("!");
    app.press(Qt::Key_Return);
    QCOMPARE(app.words("view.open"), "Open 4");
}

void PagesTest::aCommentIsKeptWhenAnotherFindingIsPicked() {
    Driver app;
    openFindings(app);
    app.press(Qt::Key_Return);
    app.type("ask Cy");
    app.clickCell("Findings", 1, 2);
    QCOMPARE(app.find<QLineEdit>("Comment").text(), "");
    app.press(Qt::Key_Up);
    QCOMPARE(app.find<QLineEdit>("Comment").text(), "ask Cy");
}

void PagesTest::reviewsComeBackFromAFile() {
    Driver app;
    openFindings(app);
    app.clickButton("Export to Excel");
    app.chooseFile(app.folder().path("out.csv"));
    app.trigger("reviews.import");
    app.chooseFile(
        app.folder().write("back.csv", QString::fromStdString(app.folder().read("out.csv"))
                                           .replace(",open,", ",confirmed,")
                                           .toStdString()));
    VERIFY_CONTAINS(app.notices(), "Took in 5 reviews."); // One is pending.
    QCOMPARE(app.words("view.confirmed"), "Confirmed 4");
}

WINDOW_TEST_SUITE(PagesTest)

#include "tst_pages.moc"
