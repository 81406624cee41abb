// Workbooks, zips, and logs of several files.
#include "table/database/database.h"
#include "ui/driver.h"

#include <QDir>
#include <QLineEdit>

#include <zip.h>

using namespace dltl::test;

class SourcesTest : public QObject {
    Q_OBJECT

private slots:
    void aWorkbookAsksForItsSheet();
    void zipsAndXmlOpenByDrop();
    void anOptionThatAnErrorNamesGetsAField();
    void aWorkspaceKeepsAllItsFilesAndOptions();
    void aQueryRunsOnlyWhenAsked();
    void theTypeOfObjectIsChosenAndSwitched();
    void severalTablesAreAQuestionAndNoError();
    void syntheasFilesOpenAsOneLogWithItsCodes();
};

namespace {

using ZipMembers = std::vector<std::pair<std::string, std::string>>;

std::string writeZip(const std::string& path, const ZipMembers& members) {
    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : members)
        zip_file_add(archive, name.c_str(),
                     zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_close(archive);
    return path;
}

std::string sheetWith(const std::string& activity) {
    const auto row = [](const std::string& first, const std::string& second) {
        return "<row><c t='str'><v>" + first + "</v></c><c t='str'><v>" + second + "</v></c></row>";
    };
    return "<worksheet><sheetData>" + row("Case", "Activity") + row("1", activity) +
           "</sheetData></worksheet>";
}

} // namespace

void SourcesTest::aWorkbookAsksForItsSheet() {
    Driver app;
    const std::string path = writeZip(
        app.folder().path("year.xlsx"),
        {{"_rels/.rels", "<r><Relationship Id='1' Type='/officeDocument' Target='book.xml'/></r>"},
         {"_rels/book.xml.rels", "<r><Relationship Id='1' Type='/worksheet' Target='1.xml'/>"
                                 "<Relationship Id='2' Type='/worksheet' Target='2.xml'/></r>"},
         {"book.xml",
          "<workbook><sheet name='May' r:id='1'/><sheet name='June' r:id='2'/></workbook>"},
         {"1.xml", sheetWith("Order")},
         {"2.xml", sheetWith("Pay")}});
    app.drop(app.window(), {path});
    VERIFY_CONTAINS(app.column("Import findings", 0).toStdString(), "choose one with “Sheet”");
    QVERIFY(!app.find("option.separator").isVisible());
    app.choose("option.sheet", "June");
    QCOMPARE(app.column("Preview", "activity = Activity"), "Pay");
    app.importForLogic();
    QCOMPARE(app.workbench().document.log()->events->atoms(), std::vector<std::string>{"Pay"});
}

void SourcesTest::zipsAndXmlOpenByDrop() {
    const std::string xes =
        "<log><trace><event><string key='concept:name' value='a'/></event></trace></log>";
    Driver app;
    app.drop(app.window(), {app.folder().write("log.xml", xes)});
    QCOMPARE(app.label("logName") + ' ' + app.label("logSummary"), "log.xml 1 case");
    app.drop(app.window(), {writeZip(app.folder().path("log.zip"),
                                     {{"a.xes", xes}, {"b.csv", "case,activity\n1,a\n2,b\n"}})});
    app.choose("option.sheet", "b.csv");
    QCOMPARE(app.column("Preview", "activity = activity"), "a|b");
    app.importForLogic();
    QCOMPARE(app.label("logName") + ' ' + app.label("logSummary"), "log.zip 2 cases");
    app.drop(app.window(), {app.folder().write("log.mxml", "<WorkflowLog/>")});
    VERIFY_CONTAINS(app.notices(), "is MXML");
}

void SourcesTest::anOptionThatAnErrorNamesGetsAField() {
    Driver app;
    app.openLog("case,activity\n1,a\n", "good.csv");
    QVERIFY(!app.find("option.skip-bad-rows").isVisible());
    app.openLog("case,activity\n1,a\n2,a,b\n3,a\n", "bad.csv");
    QVERIFY(app.find("option.skip-bad-rows").isVisible());
    app.choose("option.skip-bad-rows", "Yes");
    app.importForLogic();
    QCOMPARE(app.column("Traces", "Trace"), "1|3");
}

void SourcesTest::aWorkspaceKeepsAllItsFilesAndOptions() {
    Driver app;
    const Folder& folder = app.folder();
    QDir().mkpath(QString::fromStdString(folder.path("old")));
    folder.write("old/may.csv", "Order,Item,activity\n1,1,a\n");
    folder.write("old/june.csv", "Order,Item,activity\n1,2,a\n");
    folder.write("old/cases.csv", "Order,Item,Region\n1,1,North\n1,2,South\n");
    const std::string workspace =
        folder.write("work.dltlw", R"({"version": 2, "log": {"path": "old/may.csv",
        "options": {"case": ["Order", "Item"], "log-file": ["old/june.csv"], "case-table": "old/cases.csv",
                    "atom": "case:Region", "exact-names": true}},
        "rules": [{"name": "North", "formula": "North"}]})");
    app.open(workspace);
    QCOMPARE(app.ruleCounts(), "1 passed, 1 failed");
    dltl::core::ImportOptions options = app.workbench().document.workspace().log.options;
    app.trigger("file.options");
    app.clickButton("More options");
    app.choose("option.decimal", "Comma, as in 1,5");
    app.importForLogic();
    options.decimalMark = "comma";
    QVERIFY(app.workbench().document.workspace().log.options == options);

    folder.write("old/cases.csv", "Order,Item,Region\n1,1,North\n1,2,North\n\n");
    QVERIFY(QTest::qWaitFor(
        [&] { return app.notices().find("cases.csv has changed on disk") != std::string::npos; }));
    app.clickButton("Reload the Log");
    QCOMPARE(app.ruleCounts(), "2 passed, 0 failed");

    app.restart();
    QVERIFY(QDir(QString::fromStdString(folder.path(""))).rename("old", "new"));
    app.open(workspace);
    app.clickButton("Locate the Log…");
    app.chooseFile(folder.path("new/may.csv"));
    QCOMPARE(app.ruleCounts(), "2 passed, 0 failed");
}

void SourcesTest::aQueryRunsOnlyWhenAsked() {
    Driver app;
    const std::string path = app.folder().path("shop.db");
    const dltl::core::Database owner(dltl::core::sqliteFile(path, "", false));
    owner.run(
        "CREATE TABLE steps AS SELECT 1 AS case_id, 'Order' AS activity UNION SELECT 2, 'Pay'");
    app.drop(app.window(), {path});
    QCOMPARE(app.column("Preview", "activity = activity"), "Order|Pay");
    app.find<QPlainTextEdit>("Query").setPlainText("SELECT * FROM steps WHERE case_id > 1");
    app.settle();
    QCOMPARE(app.column("Preview", "activity = activity"), "Order|Pay");
    app.clickButton("Run the Query");
    QCOMPARE(app.column("Preview", "activity = activity"), "Pay");
    app.importForLogic();
    owner.run("INSERT INTO steps VALUES (3, 'Ship')");
    app.trigger("file.refresh");
    QCOMPARE(app.workbench().document.log()->events->atoms(),
             (std::vector<std::string>{"Pay", "Ship"}));
}

void SourcesTest::theTypeOfObjectIsChosenAndSwitched() {
    Driver app;
    app.drop(app.window(),
             {app.folder().write("shop.json", R"({"ocel:events": {"e": {"ocel:activity": "Place",
        "ocel:timestamp": "2024-01-01", "ocel:omap": ["o", "i", "j"]}}, "ocel:objects": {
        "o": {"ocel:type": "Order"}, "i": {"ocel:type": "Item"}, "j": {"ocel:type": "Item"}}})")});
    QVERIFY(app.label("importAdvice").startsWith("Choose the type of object"));
    app.clickButton("Order");
    app.clickButton("Open");
    QCOMPARE(app.workbench().document.log()->events->traceCount(), 1U);
    app.trigger("page.data");
    app.clickButton("A case is: Order");
    app.pickFromMenu("Item");
    QCOMPARE(app.workbench().document.log()->events->traceCount(), 2U);
    COMPARE_TEXT(app.workbench().document.workspace().log.options.objectType, "Item");
}

void SourcesTest::severalTablesAreAQuestionAndNoError() {
    Driver app;
    const std::string path = app.folder().path("shop.db");
    const dltl::core::Database owner(dltl::core::sqliteFile(path, "", false));
    owner.run("CREATE TABLE steps AS SELECT 1 AS case_id, 'Order' AS activity");
    owner.run("CREATE TABLE notes AS SELECT 1 AS n");
    app.drop(app.window(), {path});
    COMPARE_TEXT(app.notices(), "");
    VERIFY_CONTAINS(app.label("importAdvice").toStdString(), "choose one with “Table”");
    QVERIFY(!app.label("importAdvice").contains("⚠"));
    QCOMPARE(dltl::test::pixelsOf(app.find("importPage").grab().toImage(),
                                  dltl::ui::errorColour(app.window().palette())),
             0);
    app.choose("option.table", "notes");
    QVERIFY(app.label("importAdvice").startsWith("⚠"));
    app.choose("option.table", "steps");
    QCOMPARE(app.column("Preview", "activity = activity"), "Order");
}

void SourcesTest::syntheasFilesOpenAsOneLogWithItsCodes() {
    Driver app;
    const Folder output;
    const std::vector<std::string> files = {
        output.write("claims.csv", "Id\n1\n"),
        output.write("patients.csv", "Id,BIRTHDATE\np,2000-01-01\nq,2000-01-01\n"),
        output.write("encounters.csv",
                     "Id,START,PATIENT,CODE,DESCRIPTION,REASONCODE\n"
                     "1,2020-01-01T10:00:00Z,p,12,Visit,\n2,2020-01-01T10:00:00Z,q,12,Visit,77\n"),
        output.write("conditions.csv",
                     "START,PATIENT,ENCOUNTER,CODE,DESCRIPTION\n2020-01-01,p,1,77,Bad flu\n")};
    app.drop(app.window(), files);
    app.clickButton("Open");
    QCOMPARE(app.workbench().document.log()->events->eventCount(), 3U);
    app.restart();
    app.drop(app.window(), {output.path()});
    app.trigger("graph.codes");
    QCOMPARE(app.column("Codes", "Name") + ' ' + app.column("Codes", "Cases"), "Visit|Bad flu 2|1");
    app.find<QLineEdit>("codeSearch").setText("FLU snomed");
    app.clickCell("Codes", 0);
    QCOMPARE(app.editor().toPlainText(), "F x.(\"(x)SYNTHEA.has_code(x[Event], 77)\")");
    QCOMPARE(app.result(), "50%, 1 passed, 1 failed");
    QVERIFY(!app.view("Codes").viewport()->visibleRegion().isEmpty());
}

WINDOW_TEST_SUITE(SourcesTest)
#include "tst_sources.moc"
