// A rule keeps what its author wrote, and what an earlier release stored opens whole.
#include "ui/driver.h"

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
};

namespace {

/// What that release gave for the rules of its workspace.
constexpr const char* version1Counts =
    "2 formulas, 0% to 66.7%|2 satisfied, 1 violated|2 satisfied, 1 violated|1 satisfied, 2 "
    "violated|3 satisfied, 0 violated";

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

} // namespace

void StoredRulesTest::aConstraintIsTranslatedForEachLog() {
    Driver app;
    app.openLog("aE,nV\nt1,a&1\nt2,a&2\n", "numbers.mod");
    app.open(app.folder().write("model.decl", "Existence[a] |A.V is 1 |\n"));
    const std::string forNumbers = app.editor().text();
    QCOMPARE(app.ruleCounts(), "1 satisfied, 1 violated");

    app.openLog("aE,sV\nt1,a&1\nt2,a&1\nt3,a&x\n", "words.mod");
    QCOMPARE(app.ruleCounts(), "2 satisfied, 1 violated");
    QCOMPARE(app.result(), "66.7%, 2 satisfied, 1 violated");
    QVERIFY(app.editor().text() != forNumbers);
    QVERIFY(!app.workbench().document.hasDraft());

    app.trigger("rule.details");
    app.find<QLineEdit>("Constraint").selectAll();
    QTest::keyClicks(&app.find("Constraint"), "Absence[a]");
    app.clickButton("OK");
    QCOMPARE(app.result(), "0%, 0 satisfied, 3 violated");

    app.editor().replaceText("G a");
    app.trigger("rule.update");
    QCOMPARE(app.workbench().document.rules()[0].kind, dltl::core::RuleKind::Formula);
    app.trigger("edit.undo");
    COMPARE_TEXT(app.workbench().document.rules()[0].text, "Absence[a]");
    QCOMPARE(app.result(), "0%, 0 satisfied, 3 violated");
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
    QJsonArray rules;
    for (const auto& each : after["rules"].toArray()) {
        QJsonObject rule = each.toObject();
        QVERIFY(!rule.take("id").toString().isEmpty());
        QCOMPARE(rule.take("severity"), "medium");
        rules.append(rule);
    }
    after["rules"] = rules;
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
    QCOMPARE(app.ruleCounts(), version1Counts + QString("|2 satisfied, 1 violated"));
    QCOMPARE(app.column("History", 0), "F Acme");

    app.trigger("file.save"); // The copy does not tell whether the file has changed since.
    app.clickButton("Overwrite");
    QCOMPARE(dltl::core::readWorkspace(app.folder().path("audit.dltlw")).content.rules.size(), 6U);
}

WINDOW_TEST_SUITE(StoredRulesTest)
#include "tst_stored_rules.moc"
