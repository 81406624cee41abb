#include "ui/driver.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QStandardItemModel>

namespace dltl::test {
namespace {

QWidget& keyTarget(QWidget& window) {
    if (QWidget* popup = QApplication::activePopupWidget())
        return popup->focusWidget() != nullptr ? *popup->focusWidget() : *popup;
    return window.focusWidget() != nullptr ? *window.focusWidget() : window;
}

/// Testing the model of a combo box, as it is filled with all time zones, would take seconds.
bool isOfQt(const QAbstractItemModel& model) {
    return typeid(model) == typeid(QStandardItemModel);
}

QPoint middleOf(QAbstractItemView& view, int row, int column) {
    const QModelIndex index = view.model()->index(row, column);
    view.scrollTo(index);
    return view.visualRect(index).center();
}

} // namespace

Driver::Driver(Models models) : models_(models) {
    restart();
}

void Driver::restart() {
    modelTesters_.clear();
    window_.reset();
    window_ = std::make_unique<ui::MainWindow>(QString::fromStdString(folder_.path("user")),
                                               QString::fromStdString(sourcePath("examples")));
    for (QAbstractItemView* each : window_->findChildren<QAbstractItemView*>())
        if (models_ == Models::Tested && each->model() != nullptr && !isOfQt(*each->model()))
            modelTesters_.push_back(std::make_unique<QAbstractItemModelTester>(each->model()));
    window_->resize(1366, 740);
    window_->show();
    settle();
}

void Driver::settle() {
    constexpr int patienceMilliseconds = 120'000;
    // What one lane finishes may start another, through a queued call.
    for (int quietRounds = 0; quietRounds < 3; ++quietRounds) {
        QTest::qWait(1);
        if (workbench().lanes.isBusy())
            quietRounds = 0;
        if (!QTest::qWaitFor([this] { return !workbench().lanes.isBusy(); }, patienceMilliseconds))
            qFatal("the window never came to rest");
    }
    // With no window manager, nothing gives the focus back after a dialog.
    if (window_->isVisible() && QApplication::activeModalWidget() == nullptr &&
        QApplication::activePopupWidget() == nullptr &&
        QApplication::activeWindow() != window_.get()) {
        window_->activateWindow();
        std::ignore =
            QTest::qWaitFor([this] { return QApplication::activeWindow() == window_.get(); });
    }
}

void Driver::open(const std::string& path) {
    window_->open({QString::fromStdString(path)});
    settle();
}

void Driver::openLog(std::string_view text, std::string_view name) {
    open(folder_.write(name, text));
}

void Driver::importForLogic() {
    clickButton("Open");
    trigger("page.logic");
}

void Driver::drop(QWidget& target, const std::vector<std::string>& paths) {
    QList<QUrl> urls;
    for (const std::string& path : paths)
        urls.append(QUrl::fromLocalFile(QString::fromStdString(path)));
    QMimeData data;
    data.setUrls(urls);
    const QPoint middle = target.rect().center();
    QDragEnterEvent enter(middle, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&target, &enter);
    QDropEvent release(middle, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    if (enter.isAccepted())
        QApplication::sendEvent(&target, &release);
    settle();
}

void Driver::press(const QKeySequence& keys) {
    QTest::keySequence(&keyTarget(*window_), keys);
    settle();
}

void Driver::type(const QString& text) {
    for (const QChar character : text) {
        if (character.unicode() < 128)
            QTest::keyClick(&keyTarget(*window_), character.toLatin1());
        else
            QTest::sendKeyEvent(QTest::Click, &keyTarget(*window_), Qt::Key_unknown, character, {});
    }
    settle();
}

void Driver::typeFormula(const QString& text) {
    if (!editor().isVisible())
        trigger("page.logic");
    editor().setFocus();
    editor().selectAll();
    QTest::keyClick(&editor(), Qt::Key_Backspace);
    type(text);
    if (QWidget* completions = QApplication::activePopupWidget())
        completions->hide();
    settle();
}

void Driver::addRule(const QString& name, const QString& formula) {
    typeFormula(formula);
    press(Qt::CTRL | Qt::Key_D);
    type(name);
    press(Qt::Key_Return);
}

void Driver::runInConsole(const QString& statement) {
    emit workbench().requests.panelRequested("console");
    find<QPlainTextEdit>("Console input").insertPlainText(statement);
    press(Qt::Key_Return);
}

void Driver::trigger(const QString& actionId) {
    if (QAction& action = find<QAction>(actionId); action.isEnabled())
        action.trigger();
    else
        QFAIL(qPrintable(actionId + " is disabled"));
    settle();
}

void Driver::click(QWidget& widget, QPoint place) {
    QVERIFY(widget.isVisible());
    QTest::mouseClick(&widget, Qt::LeftButton, {}, place);
    settle();
}

void Driver::clickButton(const QString& text) {
    for (QAbstractButton* button : window_->findChildren<QAbstractButton*>())
        if (button->isVisible() && button->text().remove('&') == text)
            return click(*button);
    QFAIL(qPrintable("no button reads " + text));
}

void Driver::clickCell(const QString& viewName, int row, int column) {
    click(*view(viewName).viewport(), middleOf(view(viewName), row, column));
}

void Driver::doubleClickCell(const QString& viewName, int row, int column) {
    clickCell(viewName, row, column);
    QTest::mouseDClick(view(viewName).viewport(), Qt::LeftButton, {},
                       middleOf(view(viewName), row, column));
    settle();
}

void Driver::choose(const QString& comboName, const QString& item) {
    auto& box = find<QComboBox>(comboName);
    QVERIFY2(box.isVisible() && box.findText(item) >= 0, qPrintable(comboName + " lacks " + item));
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findText(item), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
    settle();
}

void Driver::pickFromMenu(const QString& start) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY2(menu != nullptr, "no menu is open");
    for (QAction* action : menu->actions()) {
        if (action->text().remove('&').startsWith(start)) {
            menu->setActiveAction(action);
            QTest::keyClick(menu, Qt::Key_Return);
            return settle();
        }
    }
    QFAIL(qPrintable("the menu has no " + start));
}

QString Driver::words(const QString& name) {
    const auto& button = find<QAbstractButton>(name);
    return !button.isVisible()       ? "(hidden)"
           : button.text().isEmpty() ? button.accessibleName()
                                     : button.text();
}

void Driver::chooseFile(const std::string& path) {
    auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
    QVERIFY2(dialog != nullptr, "no file dialog is open");
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    name->setText(QString::fromStdString(path));
    QTest::keyClick(name, Qt::Key_Return);
    settle();
}

QString Driver::column(const QString& viewName, int column, int role) {
    const QAbstractItemModel& model = *view(viewName).model();
    QStringList cells;
    for (int row = 0; row < model.rowCount(); ++row)
        cells.append(model.index(row, column).data(role).toString());
    return cells.join('|');
}

QString Driver::column(const QString& viewName, const QString& header) {
    const QAbstractItemModel& model = *view(viewName).model();
    for (int each = 0; each < model.columnCount(); ++each)
        if (model.headerData(each, Qt::Horizontal, Qt::EditRole) == header)
            return column(viewName, each);
    return "no column " + header;
}

QString Driver::label(const QString& name) {
    return find<QLabel>(name).isVisible() ? find<QLabel>(name).text() : "(hidden)";
}

std::string Driver::notices() {
    QStringList texts;
    for (const QLabel* text : window_->findChildren<QLabel*>("noticeText"))
        if (text->isVisible())
            texts.append(text->text());
    return texts.join('\n').toStdString();
}

QColor colourAt(QWidget& widget, QPoint place) {
    return widget.grab().toImage().pixelColor(place * widget.devicePixelRatioF());
}

int pixelsOf(const QImage& image, const QColor& colour) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    return count;
}

} // namespace dltl::test
