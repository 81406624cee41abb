#include "rules/rule_details.h"

#include "editing/rule_edits.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace dltl::ui {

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
                               document.log() ? document.log()->events.get() : nullptr);
        changed.severity = static_cast<core::RuleSeverity>(severity->currentIndex());
        changed.owner = owner->text().trimmed().toStdString();
        changed.notes = notes->toPlainText().toStdString();
        document.changeRule(*now, std::move(changed));
    });
}

} // namespace dltl::ui
