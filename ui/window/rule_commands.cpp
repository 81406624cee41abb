// The commands on the chosen rule, which all pages share.
#include "editing/rule_edits.h"
#include "panels.h"
#include "state/navigation.h"
#include "state/requests.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace dltl::ui {
namespace {

/// Asks for the rule's severity, owner and notes and, if it is a constraint, for its text.
void editRuleDetails(Document& document, std::size_t index, QWidget& parent) {
    const core::Rule rule = document.rules()[index];
    auto* severity = new QComboBox;
    severity->addItems({"Low", "Medium", "High"});
    severity->setCurrentIndex(static_cast<int>(rule.severity));
    auto* owner = new QLineEdit(qt(rule.owner));
    auto* notes = new QPlainTextEdit(qt(rule.notes));
    notes->setTabChangesFocus(true);
    auto* constraint = new QLineEdit(qt(rule.text));
    auto* form = new QFormLayout;
    for (const auto& [name, field] :
         std::initializer_list<std::pair<QString, QWidget*>>{{"Constraint", constraint},
                                                             {"Severity", severity},
                                                             {"Owner", owner},
                                                             {"Notes", notes}}) {
        field->setObjectName(name);
        form->addRow('&' + name, field);
    }
    form->setRowVisible(constraint, rule.kind == core::RuleKind::Constraint);
    askInDialog(parent, inOneLine(qt(rule.name)), form, [=, &document] {
        const std::optional<std::size_t> now = document.findRule(rule.id);
        if (!now)
            return;
        core::Rule changed = document.rules()[*now];
        if (constraint->isModified())
            changed = withText(changed, rule.kind, constraint->text().trimmed().toStdString(),
                               document.events());
        changed.severity = static_cast<core::RuleSeverity>(severity->currentIndex());
        changed.owner = owner->text().trimmed().toStdString();
        changed.notes = notes->toPlainText().toStdString();
        document.changeRule(*now, std::move(changed));
    });
}

} // namespace

void addRuleCommands(QWidget& window, Document& document, LiveCheck& live, Navigation& navigation,
                     Notices& notices, Requests& requests, Actions& actions) {
    actions.add({"rule.new", "&New Rule…", QKeySequence::New, "add"}, [&] {
        navigation.show(Page::Rules);
        emit requests.newRuleRequested();
    });
    actions.add({"rule.formula", "Show the &Formula", QKeySequence("Ctrl+L")}, [&] {
        navigation.show(Page::Logic);
        emit requests.panelRequested("formula");
    });
    actions.add({"rule.rename", "&Rename the Rule", Qt::Key_F2, "rename"}, [&] {
        navigation.page() == Page::Logic ? emit requests.panelRequested("rules")
                                         : navigation.show(Page::Rules);
        emit requests.renameRequested();
    });
    actions.add({"rule.details", "The Rule's D&etails…", QKeySequence("Alt+Return")},
                [&] { editRuleDetails(document, *live.rule(), window); });
    actions.add({"rule.up", "Move the Rule U&p", QKeySequence("Alt+Up"), "up", true},
                [&] { document.moveRule(*live.rule(), *live.rule() - 1); });
    actions.add({"rule.down", "Move the Rule Do&wn", QKeySequence("Alt+Down"), "down", true},
                [&] { document.moveRule(*live.rule(), *live.rule() + 1); });
    actions.add({"rule.delete", "&Delete the Rule", QKeySequence::Delete, "delete", true}, [&] {
        const std::size_t rule = *live.rule();
        document.removeRule(rule);
        document.rules().empty() ? live.load({})
                                 : live.loadRule(std::min(rule, document.rules().size() - 1));
        emit notices.mentioned("The rule was deleted. Undo, in the Edit menu, brings it back.");
    });

    const auto enable = [&] {
        const std::optional<std::size_t> rule = live.rule();
        actions["rule.new"]->setEnabled(document.ownLog() != nullptr);
        for (const char* id : {"rule.rename", "rule.details", "rule.delete"})
            actions[id]->setEnabled(rule.has_value());
        actions["rule.up"]->setEnabled(rule && *rule > 0);
        actions["rule.down"]->setEnabled(rule && *rule + 1 < document.rules().size());
    };
    QObject::connect(&document, &Document::changed, &window, enable);
    enable();
}

} // namespace dltl::ui
