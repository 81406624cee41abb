// Drives the real window as a user would, and reads what it shows.
#pragma once

#include "editor/formula_edit.h"
#include "support/fixtures.h"
#include "widgets/views.h"
#include "window/main_window.h"

#include <QApplication>
#include <QLabel>
#include <QTest>

namespace dltl::test {

/// Three traces: t1 is `a b`, t2 is `a c`, and t10 is `c b c`.
inline constexpr std::string_view smallLog = "aE,nV,sWho\n"
                                             "t1,a&1&Ann\nt1,b&2&Bob\n"
                                             "t2,a&5&Ann\nt2,c&3&Ann\n"
                                             "t10,c&1&Cy\nt10,b&1&Cy\nt10,c&9&Bob\n";

class Driver {
public:
    enum class Models { Tested, Untested };

    /// Unless told otherwise, QAbstractItemModelTester watches each model that we wrote.
    explicit Driver(Models models = Models::Tested);

    const Folder& folder() const { return folder_; }
    ui::MainWindow& window() { return *window_; }
    ui::Workbench& workbench() { return window_->workbench(); }

    /// A new window on the same settings. The old one goes without being closed, as in a crash.
    void restart();
    /// Until no work is under way.
    void settle();

    template <typename Widget = QWidget>
    Widget& find(const QString& name) {
        auto* widget = window_->findChild<Widget*>(name);
        if (widget == nullptr)
            qFatal("the window has no %s", qPrintable(name));
        return *widget;
    }
    ui::FormulaEdit& editor() {
        return static_cast<ui::FormulaEdit&>(find<QPlainTextEdit>("Formula"));
    }
    QAbstractItemView& view(const QString& name) { return find<QAbstractItemView>(name); }

    // Each of these settles afterwards.
    void open(const std::string& path);
    void openLog(std::string_view text = smallLog, std::string_view name = "log.mod");
    /// Confirms the columns, and goes on to Logic.
    void importForLogic();
    void drop(QWidget& target, const std::vector<std::string>& paths);
    void press(const QKeySequence& keys);
    /// Into whatever has the focus.
    void type(const QString& text);
    /// In place of the editor's text.
    void typeFormula(const QString& text);
    void addRule(const QString& name, const QString& formula);
    void runInConsole(const QString& statement);
    void trigger(const QString& actionId);
    void click(QWidget& widget, QPoint place = {});
    /// The visible button with this text.
    void clickButton(const QString& text);
    void clickCell(const QString& viewName, int row, int column = 0);
    void doubleClickCell(const QString& viewName, int row, int column = 0);
    void choose(const QString& comboName, const QString& item);
    /// In the menu that is open: the first entry that starts so.
    void pickFromMenu(const QString& start);
    /// In the file dialog that is open.
    void chooseFile(const std::string& path);

    /// "|" between the rows.
    QString column(const QString& viewName, int column, int role = Qt::DisplayRole);
    /// The column with this header.
    QString column(const QString& viewName, const QString& header);
    QString ruleCounts() { return column("Rules", 0, Qt::AccessibleDescriptionRole); }
    QString label(const QString& name);
    /// What a tile, a chip or a link says.
    QString words(const QString& name);
    QString result() { return find("result").accessibleName(); }
    /// Of those in view, one a line.
    std::string notices();

private:
    Folder folder_;
    Models models_;
    std::unique_ptr<ui::MainWindow> window_;
    /// Last, so that they go before the window, whose views reset their models as they die.
    std::vector<std::unique_ptr<QObject>> modelTesters_;
};

QColor colourAt(QWidget& widget, QPoint place);
int pixelsOf(const QImage& image, const QColor& colour);

/// On the platform that needs no display, unless another is named.
template <typename Suite>
int runWindowSuite(int argc, char** argv) {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    Suite suite;
    return QTest::qExec(&suite, argc, argv);
}

} // namespace dltl::test

#define WINDOW_TEST_SUITE(Suite)                                                                   \
    [[maybe_unused]] const bool is##Suite##Registered =                                            \
        dltl::test::registerSuite(__FILE__, dltl::test::runWindowSuite<Suite>);
