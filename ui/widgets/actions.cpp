#include "widgets/actions.h"

#include "widgets/theme.h"

#include <QToolButton>

#include <stdexcept>

namespace dltl::ui {

QAction* Actions::add(const Spec& spec, const std::function<void()>& run, QWidget* scope) {
    auto* action = new QAction(spec.text, &window_);
    action->setObjectName(spec.id);
    action->setShortcut(spec.keys);
    if (!spec.icon.isEmpty())
        action->setIcon(icon(spec.icon));
    if (!spec.keys.isEmpty())
        action->setToolTip(action->toolTip() + " (" + spec.keys.toString(QKeySequence::NativeText) +
                           ')');
    if (scope != nullptr || spec.isLocal)
        action->setShortcutContext(Qt::WidgetShortcut);
    if (!spec.isLocal)
        (scope != nullptr ? scope : &window_)->addAction(action);
    QObject::connect(action, &QAction::triggered, &window_, run);
    actions_.append(action);
    return action;
}

QAction* Actions::operator[](const QString& id) const {
    for (QAction* action : actions_)
        if (action->objectName() == id)
            return action;
    throw std::logic_error("no action has the id " + id.toStdString());
}

QList<QAction*> Actions::startingWith(const QString& idPrefix) const {
    QList<QAction*> found = actions_;
    found.removeIf(
        [&](const QAction* action) { return !action->objectName().startsWith(idPrefix); });
    return found;
}

QToolButton* buttonFor(QAction* action, const QString& text) {
    auto* button = new QToolButton;
    if (!text.isEmpty()) {
        action->setIconText(text);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    button->setObjectName(action->objectName() + ".button");
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    return button;
}

} // namespace dltl::ui
