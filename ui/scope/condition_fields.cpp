#include "scope/condition_fields.h"

#include "base/text.h"
#include "editing/field_choices.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>

namespace dltl::ui {

ConditionFields::ConditionFields(const QString& name, OpenLogPtr log)
    : log_(std::move(log)), attribute_(picker(name + " attribute", 16)),
      relation_(picker(name + " relation", 8)), value_(picker(name + " value", 12)) {

    int index = 0;
    for (const core::Column* attribute : log_->events->attributes())
        attribute_->addItem(inOneLine(qt(attribute->name)), index++);
    value_->setEditable(true);
    value_->setInsertPolicy(QComboBox::NoInsert);
    value_->completer()->setCaseSensitivity(Qt::CaseSensitive);
    stack(*this, {fieldRow({attribute_, relation_, value_})}, nullptr);
    offerValues();
    connect(attribute_, &QComboBox::currentIndexChanged, this, [this] {
        offerValues();
        emit changed();
    });
    connect(relation_, &QComboBox::currentIndexChanged, this, &ConditionFields::changed);
    connect(value_, &QComboBox::currentTextChanged, this, &ConditionFields::changed);
}

const core::Column* ConditionFields::column() const {
    const QVariant index = attribute_->currentData();
    return index.isValid() ? log_->events->attributes()[index.toInt()] : nullptr;
}

void ConditionFields::offerValues() {
    const QSignalBlocker quietRelation(relation_);
    const QSignalBlocker quietValue(value_);
    const core::Column* chosen = column();
    for (QComboBox* box : {relation_, value_}) {
        box->clear();
        box->setEnabled(chosen != nullptr);
    }
    value_->lineEdit()->setPlaceholderText({});
    if (chosen == nullptr)
        return;
    const core::ComparisonChoices choices = core::comparisonChoicesFor(*chosen, *log_->events);
    for (const core::Operator op : choices.relations)
        relation_->addItem(qt(core::concat("is ", core::relationWords(op))).trimmed(),
                           static_cast<int>(op));
    QStringList values;
    for (const std::string& value : choices.values)
        values.append(qt(value));
    values.sort(Qt::CaseInsensitive);
    value_->addItems(values);
    value_->lineEdit()->setPlaceholderText(qt(choices.example));
}

core::Condition ConditionFields::condition() const {
    const core::Column* chosen = column();
    if (chosen == nullptr)
        return {};
    // A value that was picked keeps its spaces, and one that was typed does not.
    const QString typed = value_->currentText();
    const QString value = value_->findText(typed) >= 0 ? typed : typed.trimmed();
    if (value.isEmpty())
        throw core::Failure("give a value for " + chosen->name);
    return {.kind = core::Condition::Kind::Values,
            .left = {chosen->name},
            .op = static_cast<core::Operator>(relation_->currentData().toInt()),
            .values = {value.toStdString()}};
}

} // namespace dltl::ui
