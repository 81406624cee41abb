// The manual inside the workbench.
#include "driver.h"

#include <QLineEdit>
#include <QListWidget>
#include <QTextBlock>
#include <QTextBrowser>

using namespace dltl::test;

class HelpTest : public QObject {
    Q_OBJECT

private slots:
    void f1OpensTheLanguageWithNoLog();
    void theStartPageLeadsToTheTutorial();
    void linksLeadToTheirHeadingAndBack();
    void searchListsThePagesThatMatch();
    void noPageLosesTextToMarkup();
};

void HelpTest::f1OpensTheLanguageWithNoLog() {
    Driver app;
    app.press(Qt::Key_F1);
    const auto& page = app.find<QTextBrowser>("manualPage");
    QVERIFY(page.isVisible());
    QVERIFY(page.toPlainText().startsWith("The language\n"));
    QVERIFY(page.toPlainText().contains("f | g")); // Its bar is escaped, in a table.
    QCOMPARE(app.find<QListWidget>("manualContents").currentItem()->text(), "The language");
}

void HelpTest::theStartPageLeadsToTheTutorial() {
    Driver app;
    app.click(app.find("Tutorial"));
    QVERIFY(app.find<QTextBrowser>("manualPage").toPlainText().startsWith("Tutorial\n"));
}

void HelpTest::linksLeadToTheirHeadingAndBack() {
    Driver app;
    app.trigger("help.cookbook");
    auto& page = app.find<QTextBrowser>("manualPage");
    emit page.anchorClicked(QUrl("console.md#macros"));
    QCOMPARE(app.find<QListWidget>("manualContents").currentItem()->text(), "The console");
    QCOMPARE(page.cursorForPosition({40, 8}).block().text(), "Macros");
    emit page.anchorClicked(QUrl("#flags"));
    QCOMPARE(page.cursorForPosition({40, 8}).block().text(), "Flags");
    page.backward();
    page.backward();
    QVERIFY(page.toPlainText().startsWith("Cookbook\n"));
}

void HelpTest::searchListsThePagesThatMatch() {
    Driver app;
    app.press(Qt::Key_F1);
    app.find<QLineEdit>("manualSearch").setText("Three-way match");
    const auto& contents = app.find<QListWidget>("manualContents");
    QStringList listed;
    for (int row = 0; row < contents.count(); ++row)
        if (!contents.item(row)->isHidden())
            listed += contents.item(row)->text();
    QCOMPARE(listed, QStringList{"Cookbook"});
    QCOMPARE(app.find<QTextBrowser>("manualPage").textCursor().selectedText(), "three-way match");
}

/// Qt takes a `<word>` outside code for HTML, and then drops the rest of the page.
void HelpTest::noPageLosesTextToMarkup() {
    Driver app;
    app.press(Qt::Key_F1);
    auto& contents = app.find<QListWidget>("manualContents");
    auto& page = app.find<QTextBrowser>("manualPage");
    QVERIFY(contents.count() > 15);
    for (int row = 0; row < contents.count(); ++row) {
        contents.setCurrentRow(row);
        QString source =
            page.loadResource(QTextDocument::MarkdownResource, page.source()).toString();
        source.remove(QRegularExpression(R"(```\w+|\]\([a-z-]*(\.md)?(#[\w-]+)?\)|\n\d+\. )"));
        const QRegularExpression allButLetters("[^A-Za-z]");
        QCOMPARE(page.toPlainText().remove(allButLetters), source.remove(allButLetters));
    }
}

WINDOW_TEST_MAIN(HelpTest)
#include "tst_help.moc"
