// The list of rules. The selected one is in the editor.
#pragma once

#include "state/document.h"

#include <QSet>
#include <QWidget>

namespace dltl::ui {

class Actions;
class RulesModel;
class TreeView;
class Workbench;

class RulesPanel : public QWidget {
public:
    RulesPanel(Workbench& workbench, Actions& actions);

private:
    void addActions();
    void load(const QModelIndex& index);
    void showSelection();
    void rename();
    void remove();
    void move(int step);

    Workbench& workbench_;
    Actions& actions_;
    RulesModel* model_;
    TreeView* tree_;
    QSet<RuleId> expanded_;
    bool isFollowing_ = false; ///< The selection is being set from the workbench's.
};

} // namespace dltl::ui
