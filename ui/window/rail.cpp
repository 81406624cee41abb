// The buttons of the seven pages.
#include "panels.h"
#include "state/navigation.h"
#include "widgets/actions.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QAction>
#include <QPainter>
#include <QToolButton>
#include <QVBoxLayout>

namespace dltl::ui {
namespace {

struct PageName {
    const char* id;
    const char* title;
    const char* question;
};

constexpr PageName pageNames[] = {
    {"overview", "Overview", "What is in this log, and how are we doing?"},
    {"rules", "Rules", "What must hold?"},
    {"findings", "Findings", "What do I follow up?"},
    {"cases", "Cases", "What happened here?"},
    {"map", "Map", "Where does it go wrong?"},
    {"logic", "Logic", "What does this formula do?"},
    {"data", "Data", "Was it read rightly?"}};

class RailButton : public QToolButton {
public:
    RailButton(QAction* action, const PageName& page) : page_(page) {
        named(this, QString("rail.") + page.id, page.title);
        setDefaultAction(action);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setFixedSize(fontMetrics().horizontalAdvance("Overview") + fontMetrics().height() * 3 / 2,
                     fontMetrics().height() * 4);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const int line = fontMetrics().height();
        const QColor ground = railColour(palette());
        const QColor ink = mixed(ground, Qt::white, !isEnabled() ? 0.3 : isChecked() ? 1 : 0.68);
        QPainter painter(this);
        painter.fillRect(rect(), mixed(ground, Qt::white,
                                       isChecked()                   ? 0.11
                                       : isEnabled() && underMouse() ? 0.06
                                                                     : 0));
        if (isChecked())
            painter.fillRect(0, 0, 3, height(), railAccentColour());
        const int side = line * 4 / 3;
        paintIcon(painter, {(width() - side) / 2, line * 3 / 4, side, side}, page_.id, ink);
        painter.setPen(ink);
        painter.drawText(rect().adjusted(0, 0, 0, -line * 2 / 3),
                         Qt::AlignHCenter | Qt::AlignBottom, page_.title);
        if (hasFocus())
            painter.drawRect(rect().adjusted(4, 2, -3, -3));
    }

private:
    const PageName& page_;
};

class Rail : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(rect(), railColour(palette()));
    }
};

} // namespace

QWidget* makeRail(Navigation& navigation, Actions& actions) {
    auto* rail = new Rail;
    auto* column = new QVBoxLayout(rail);
    column->setContentsMargins(0, rail->fontMetrics().height() / 2, 0, 0);
    column->setSpacing(0);
    for (int number = 0; const PageName& name : pageNames) {
        const auto page = static_cast<Page>(number++);
        QAction* action =
            actions.add({QString("page.") + name.id, name.title,
                         QKeySequence(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_0 + number))},
                        [&navigation, page] { navigation.show(page); });
        action->setToolTip(name.question +
                           (" (" + action->shortcut().toString(QKeySequence::NativeText) + ')'));
        action->setCheckable(true);
        QObject::connect(&navigation, &Navigation::changed, action, [&navigation, action, page] {
            action->setChecked(navigation.page() == page);
        });
        column->addWidget(new RailButton(action, name));
    }
    column->addStretch();
    return rail;
}

} // namespace dltl::ui
