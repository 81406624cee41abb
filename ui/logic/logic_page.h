// What does this formula do? The formula and the traces, with the panels docked around them.
#pragma once

#include <QHash>
#include <QMainWindow>

namespace dltl::ui {

class Actions;
class Workbench;

/// Each panel has an action `panel.ID`, which brings it forward or, if it has the focus, closes it.
class LogicPage : public QMainWindow {
public:
    LogicPage(Workbench& workbench, Actions& actions);

    /// The id `formula` stands for the editor.
    void bringForward(const QString& id);
    void resetLayout();
    void setLocked(bool isLocked);

    /// It takes effect when the area is first shown, and so has its size.
    void restoreLayout(QByteArray state) { savedLayout_ = std::move(state); }
    QByteArray layoutState() const;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QDockWidget* addPanel(const QString& id, const QString& title, const QKeySequence& keys,
                          QWidget* panel);
    QDockWidget* dock(const QString& id) const;

    void showTitleBars();
    void followWorkspace();

    Workbench& workbench_;
    Actions& actions_;
    QList<QDockWidget*> docks_;
    QList<QDockWidget*> floatersToShow_;
    QByteArray savedLayout_;
    QHash<QString, bool> wasOfUse_; ///< For each of the `occasionalPanels`.

    bool hasBeenShown_ = false;
    bool isLocked_ = false;
};

} // namespace dltl::ui
