// The window's commands by id. Menus, buttons, shortcuts and the command search all read them here.
#pragma once

#include <QAction>

#include <functional>

class QToolButton;

namespace dltl::ui {

class Actions {
public:
    struct Spec {
        QString id;
        QString text;
        QKeySequence keys;
        QString icon;
        bool isLocal = false; ///< Its keys work only in the widgets that add it themselves.
    };

    explicit Actions(QWidget& window) : window_(window) {}

    /// Its keys work in the whole window or, given a `scope`, while that widget has the focus.
    QAction* add(const Spec& spec, const std::function<void()>& run, QWidget* scope = nullptr);

    QAction* operator[](const QString& id) const;
    QList<QAction*> startingWith(const QString& idPrefix) const;
    const QList<QAction*>& all() const { return actions_; }

private:
    QWidget& window_;
    QList<QAction*> actions_;
};

/// A flat button that shows the action's icon and, if given, a short text.
QToolButton* buttonFor(QAction* action, const QString& text = {});

} // namespace dltl::ui
