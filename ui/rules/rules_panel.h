// The list of rules. The selected one is in the editor.
#pragma once

#include "state/live_check.h"
#include "state/requests.h"
#include "state/rule_checks.h"

#include <QWidget>

namespace dltl::ui {

class Actions;
class RulesModel;
class TreeView;

class RulesPanel : public QWidget {
public:
    RulesPanel(Document& document, LiveCheck& live, const RuleChecks& ruleChecks, Notices& notices,
               Requests& requests, Actions& actions);

private:
    void addActions();
    void load(const QModelIndex& index);
    void showSelection();
    void rename();
    void remove();
    void move(int step);

    Document& document_;
    LiveCheck& live_;
    Notices& notices_;
    Requests& requests_;
    Actions& actions_;
    RulesModel* model_;
    TreeView* tree_;
    std::set<core::RuleId> expanded_;
    bool isFollowing_ = false; ///< The selection is being set from the workbench's.
};

} // namespace dltl::ui
