// The manual inside the workbench.
#include "driver.h"
#include "formula/glossary.h"

#include <QLineEdit>
#include <QListWidget>
#include <QTextBlock>
#include <QTextBrowser>

using namespace dltl::test;

class HelpTest : public QObject {
    Q_OBJECT

private slots:
    void f1OpensTheLanguageWithNoLog();
    void theLanguageHasTheWindowsWordForEachOperator();
    void theStartPageLeadsToTheTutorial();
    void linksLeadToTheirHeadingAndBack();
    void searchListsThePagesThatMatch();
    void noPageLosesTextToMarkup();
};

namespace {

template <typename Widget>
Widget& inManual(const char* name) {
    for (const QWidget* window : QApplication::topLevelWidgets())
        if (auto* widget = window->findChild<Widget*>(name))
            return *widget;
    qFatal("the manual has no %s", name);
}

} // namespace

void HelpTest::f1OpensTheLanguageWithNoLog() {
    Driver app;
    app.press(Qt::Key_F1);
    const auto& page = inManual<QTextBrowser>("manualPage");
    QVERIFY(page.isVisible());
    QVERIFY(page.toPlainText().startsWith("The language\n"));
    QVERIFY(page.toPlainText().contains("f | g")); // Its bar is escaped, in a table.
    QCOMPARE(inManual<QListWidget>("manualContents").currentItem()->text(), "The language");
}

void HelpTest::theLanguageHasTheWindowsWordForEachOperator() {
    Driver app;
    app.press(Qt::Key_F1);
    const std::string page = inManual<QTextBrowser>("manualPage").toPlainText().toStdString();
    for (const dltl::core::GlossaryEntry& entry : dltl::core::glossary())
        QVERIFY2(page.find(entry.words) != std::string::npos, std::string(entry.words).c_str());
}

void HelpTest::theStartPageLeadsToTheTutorial() {
    Driver app;
    app.click(app.find("Tutorial"));
    QVERIFY(inManual<QTextBrowser>("manualPage").toPlainText().startsWith("Tutorial\n"));
}

void HelpTest::linksLeadToTheirHeadingAndBack() {
    Driver app;
    app.trigger("help.cookbook");
    auto& page = inManual<QTextBrowser>("manualPage");
    emit page.anchorClicked(QUrl("console.md#macros"));
    QCOMPARE(inManual<QListWidget>("manualContents").currentItem()->text(), "The console");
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
    inManual<QLineEdit>("manualSearch").setText("Is the three-way match");
    const auto& contents = inManual<QListWidget>("manualContents");
    QStringList listed;
    for (int row = 0; row < contents.count(); ++row)
        if (!contents.item(row)->isHidden())
            listed += contents.item(row)->text();
    QCOMPARE(listed, QStringList{"Cookbook"});
    QCOMPARE(inManual<QTextBrowser>("manualPage").textCursor().selectedText(),
             "is the three-way match");

    auto& search = inManual<QLineEdit>("manualSearch");
    search.setText("help2man");
    search.setText("PO-014");
    const int row = contents.currentRow();
    for (int presses = 0; presses < 20 && contents.currentRow() == row; ++presses)
        QTest::keyClick(&search, Qt::Key_Return);
    QCOMPARE(contents.currentItem()->text(), "Cookbook");
    QCOMPARE(contents.item(row)->text(), "Tutorial");
}

/// Qt takes a `<word>` outside code for HTML, and then drops the rest of the page.
void HelpTest::noPageLosesTextToMarkup() {
    Driver app;
    app.press(Qt::Key_F1);
    auto& contents = inManual<QListWidget>("manualContents");
    auto& page = inManual<QTextBrowser>("manualPage");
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

WINDOW_TEST_SUITE(HelpTest)
#include "tst_help.moc"
