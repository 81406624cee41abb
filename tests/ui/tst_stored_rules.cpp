// A rule keeps what its author wrote, and what an earlier release stored opens whole.
#include "ui/driver.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QPlainTextEdit>

using namespace dltl::test;

class StoredRulesTest : public QObject {
    Q_OBJECT

private slots:
    void aConstraintIsTranslatedForEachLog();
    void aRuleKeepsItsIdAndDetails();
    void aWorkspaceOfVersion1OpensWhole();
    void theRecoveryCopyAndHistoryOfVersion1AreOffered();
    void savingNeverChangesTheKindOfARule();
    void aMendedConstraintStaysAConstraint();
    void theEditorsRuleIsTranslatedAnewOnOpening();
    void aRecoveredEditKeepsItsRule();
};

namespace {

/// What that release gave for the rules of its workspace.
constexpr const char* version1Counts =
    "2 formulas, 0% to 66.7%|2 passed, 1 failed|2 passed, 1 failed|1 passed, 2 "
    "failed|3 passed, 0 failed";

/// The files that the window of commit a2a37a4 wrote.
void copyVersion1To(const Folder& folder) {
    const QDir from(QString::fromStdString(sourcePath("tests/workspace/version-1")));
    QDirIterator files(from.path(), QDir::Files, QDirIterator::Subdirectories);
    while (files.hasNext()) {
        const std::string name = from.relativeFilePath(files.next()).toStdString();
        QDir().mkpath(QFileInfo(QString::fromStdString(folder.path(name))).path());
        folder.write(name, readFile(files.filePath().toStdString()));
    }
}

/// A workspace whose second rule, a constraint, is in the editor.
std::string saveConstraints(Driver& app) {
    app.openLog("aE,nV\nt1,a&1\nt2,a&2\n");
    app.open(app.folder().write("model.decl", "Absence[a]\nExistence[a] |A.V is 1 |\n"));
    app.clickCell("Rules", 1);
    app.trigger("file.saveAs");
    app.chooseFile(app.folder().path("work.dltlw"));
    return app.folder().path("work.dltlw");
}

} // namespace

void StoredRulesTest::aConstraintIsTranslatedForEachLog() {
    Driver app;
    app.openLog("aE,nV\nt1,a&1\nt2,a&2\n", "numbers.mod");
    app.open(app.folder().write("model.decl", "Existence[a] |A.V is 1 |\n"));
    const std::string forNumbers = app.editor().text();
    QCOMPARE(app.ruleCounts(), "1 passed, 1 failed");

    app.openLog("aE,sV\nt1,a&1\nt2,a&1\nt3,a&x\n", "words.mod");
    QCOMPARE(app.ruleCounts(), "2 passed, 1 failed");
    QCOMPARE(app.result(), "66.7%, 2 passed, 1 failed");
    QVERIFY(app.editor().text() != forNumbers);
    QVERIFY(!app.workbench().document.hasDraft());

    app.trigger("rule.details");
    app.find<QLineEdit>("Constraint").selectAll();
    QTest::keyClicks(&app.find("Constraint"), "Absence[a]");
    app.clickButton("OK");
    QCOMPARE(app.result(), "0%, 0 passed, 3 failed");

    app.editor().replaceText("G a");
    app.trigger("rule.update");
    QCOMPARE(app.workbench().document.rules()[0].kind, dltl::core::RuleKind::Formula);
    VERIFY_CONTAINS(app.notices(), "now a formula");
    VERIFY_CONTAINS(app.notices(), "Undo");
    app.trigger("edit.undo");
    COMPARE_TEXT(app.workbench().document.rules()[0].text, "Absence[a]");
    QCOMPARE(app.result(), "0%, 0 passed, 3 failed");
}

void StoredRulesTest::aRuleKeepsItsIdAndDetails() {
    Driver app;
    app.openLog();
    app.addRule("First", "F a");
    app.addRule("Second", "F b");
    const dltl::core::RuleId id = app.workbench().document.rules()[1].id;
    app.trigger("rule.details");
    app.choose("Severity", "High");
    app.find<QLineEdit>("Owner").setText("Purchasing");
    app.find<QPlainTextEdit>("Notes").setPlainText("Policy 7\n<b>");
    app.clickButton("OK");
    app.trigger("rule.up");
    app.editor().replaceText("F c");
    app.trigger("file.saveAs");
    app.chooseFile(app.folder().path("work.dltlw"));

    app.restart();
    app.open(app.folder().path("work.dltlw"));
    QVERIFY(app.workbench().document.rules()[0] ==
            dltl::core::Rule({.name = "Second",
                              .text = "F c",
                              .id = id,
                              .severity = dltl::core::RuleSeverity::High,
                              .owner = "Purchasing",
                              .notes = "Policy 7\n<b>"}));
}

void StoredRulesTest::aWorkspaceOfVersion1OpensWhole() {
    Driver app;
    copyVersion1To(app.folder());
    const std::string path = app.folder().path("audit.dltlw");
    const QJsonObject before = QJsonDocument::fromJson(readFile(path).c_str()).object();
    app.open(path);
    app.clickButton("Allow Python");
    QCOMPARE(app.ruleCounts(), version1Counts);
    QVERIFY(!app.workbench().document.isModified());

    app.trigger("file.save");
    QJsonObject after = QJsonDocument::fromJson(readFile(path).c_str()).object();
    QCOMPARE(after["version"], 2);
    const QJsonValue first = after["rules"].toArray().first();
    QCOMPARE(after.take("formula-rule"), first["id"]);
    QVERIFY(!after.contains("formula"));
    QVERIFY(after.take("seen-activity").toArray().contains("Bill"));
    after["formula"] = first["formula"];
    QJsonArray rules;
    for (const auto& each : after["rules"].toArray()) {
        QJsonObject rule = each.toObject();
        QVERIFY(!rule.take("id").toString().isEmpty());
        QCOMPARE(rule.take("severity"), "medium");
        rules.append(rule);
    }
    after["rules"] = rules;
    QJsonObject log = after["log"].toObject();
    QJsonObject options = log["options"].toObject();
    QCOMPARE(options["case"].toArray(), QJsonArray{"Order"});
    options["case"] = "Order";
    log["options"] = options;
    after["log"] = log;
    after["version"] = 1;
    QCOMPARE(after, before);
}

void StoredRulesTest::theRecoveryCopyAndHistoryOfVersion1AreOffered() {
    Driver app;
    copyVersion1To(app.folder());
    // That file holds an absolute path, and nothing else.
    app.folder().write("user/recovery/copy.origin", app.folder().path("audit.dltlw"));
    app.restart();
    VERIFY_CONTAINS(app.notices(), "unsaved work on audit.dltlw");
    app.clickButton("Restore It");
    app.clickButton("Allow Python");
    QCOMPARE(app.ruleCounts(), version1Counts + QString("|2 passed, 1 failed"));
    QCOMPARE(app.column("History", 0), "F Acme");

    app.trigger("file.save"); // The copy does not tell whether the file has changed since.
    app.clickButton("Overwrite");
    QCOMPARE(dltl::core::readWorkspace(app.folder().path("audit.dltlw")).content.rules.size(), 6U);
}

void StoredRulesTest::savingNeverChangesTheKindOfARule() {
    Driver app;
    const std::string path = saveConstraints(app);
    const std::vector<dltl::core::Rule> rules = app.workbench().document.rules();
    const std::string edited = app.editor().text() + " & a";
    app.editor().replaceText(edited);
    QVERIFY(app.workbench().document.isModified());
    app.trigger("file.save");
    QVERIFY(!app.workbench().document.isModified());

    app.restart();
    app.open(path);
    QVERIFY(app.workbench().document.rules() == rules);
    COMPARE_TEXT(app.editor().text(), edited);
    QVERIFY(app.workbench().document.editedRule() == 1U);
    QVERIFY(!app.workbench().document.isModified());
}

void StoredRulesTest::aMendedConstraintStaysAConstraint() {
    Driver app;
    app.folder().write("log.mod", smallLog);
    app.open(app.folder().write("work.dltlw", R"({"version": 2, "log": {"path": "log.mod"},
        "rules": [{"name": "Misspelt", "constraint": "Existance[b]"}]})"));
    const dltl::ui::Document& document = app.workbench().document;
    COMPARE_TEXT(app.editor().text(), document.rules()[0].text);

    const std::string mended = "Existence[b]";
    app.editor().replaceText(mended);
    app.settle();
    QCOMPARE(app.result(), "66.7%, 2 passed, 1 failed");
    app.trigger("rule.update");
    QCOMPARE(document.rules()[0].kind, dltl::core::RuleKind::Constraint);
    COMPARE_TEXT(document.rules()[0].text, mended);
    QCOMPARE(app.ruleCounts(), "2 passed, 1 failed");
    QVERIFY(app.editor().text() != mended);
    QVERIFY(!document.hasDraft());
}

void StoredRulesTest::theEditorsRuleIsTranslatedAnewOnOpening() {
    Driver app;
    const std::string path = saveConstraints(app);
    app.restart();
    app.folder().write("log.mod", "aE,sV\nt1,a&1\nt2,a&1\nt3,a&x\n");
    app.open(path);
    QVERIFY(app.workbench().live.rule() == 1U);
    QVERIFY(!app.workbench().document.hasDraft());
    QCOMPARE(app.result(), "66.7%, 2 passed, 1 failed");
}

void StoredRulesTest::aRecoveredEditKeepsItsRule() {
    Driver app;
    saveConstraints(app);
    app.editor().replaceText("G a");
    const QDir copies(QString::fromStdString(app.folder().path("user/recovery")));
    QVERIFY(QTest::qWaitFor(
        [&] {
            return std::ranges::any_of(
                copies.entryInfoList({"*.dltlw"}), [](const QFileInfo& copy) {
                    return QByteArray::fromStdString(readFile(copy.filePath().toStdString()))
                        .contains("G a");
                });
        },
        60'000));
    app.restart();
    app.clickButton("Restore It");
    COMPARE_TEXT(app.editor().text(), "G a");
    QVERIFY(app.workbench().document.editedRule() == 1U);
}

WINDOW_TEST_SUITE(StoredRulesTest)
#include "tst_stored_rules.moc"
