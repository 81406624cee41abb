#include "templates/constraint_fields.h"

#include "base/limits.h"
#include "base/number_text.h"
#include "insight/ranking.h"
#include "log/display.h"
#include "templates/condition_fields.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>

namespace dltl::ui {
namespace {

using Trigger = core::RuleTemplate::Trigger;
using Needs = core::RuleTemplate::Needs;

enum Sameness { Anyone, Same, Different };

/// With no trigger, or two, one condition goes for both activities.
bool hasTwoConditions(const core::RuleTemplate& kind) {
    return (kind.trigger == Trigger::First || kind.trigger == Trigger::Second) &&
           !kind.comparesPersons();
}

/// Where the partner is forbidden, a missing value would make the rule pass.
bool mayRelate(const core::RuleTemplate& kind) {
    return kind.trigger != Trigger::None && !kind.forbidsPartner;
}

} // namespace

ConstraintFields::ConstraintFields(const OpenLogPtr& log)
    : activities_(core::activitiesOf(*log->events)), form_(new QFormLayout(this)),
      first_(picker("Activity A", 20)), second_(picker("Activity B", 20)),
      firstCondition_(new ConditionFields("A", log, "no condition")),
      secondCondition_(new ConditionFields("B", log, "no condition")), count_(new QSpinBox),
      isTimed_(named(new QCheckBox, "Has a time limit")),
      limit_(named(new QDoubleSpinBox, "Time limit")), unit_(picker("Time unit", 7)),
      sameness_(picker("Sameness", 14)), person_(picker("Person attribute", 14)),
      timeRow_(fieldRow({isTimed_, limit_, unit_, nullptr})),
      personRow_(fieldRow({sameness_, person_, nullptr})) {
    QStringList names = {"any activity (ranks them all)"};
    for (const std::string& activity : activities_)
        names.append(inOneLine(qt(activity)));
    first_->addItems(names);
    second_->addItems(names);
    count_->setObjectName("Count");
    count_->setRange(1, core::limits::templateCount);
    limit_->setRange(0, 1e6);
    limit_->setValue(1);
    for (const auto& [name, seconds] :
         {std::pair("seconds", 1), {"minutes", 60}, {"hours", 3'600}, {"days", 86'400}})
        unit_->addItem(name, seconds);
    unit_->setCurrentText("hours");
    sameness_->addItems({"anyone", "the same", "a different"});
    for (const core::Column* attribute : log->events->attributes())
        person_->addItem(inOneLine(qt(attribute->name)), qt(attribute->name));
    const core::Column* person = core::personColumn(*log->events);
    person_->setPlaceholderText("which attribute?");
    person_->setCurrentIndex(person != nullptr ? person_->findData(qt(person->name)) : -1);

    form_->setContentsMargins({});
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form_->setLabelAlignment(Qt::AlignRight);
    form_->addRow("Activity &A", first_);
    form_->addRow("where", firstCondition_);
    form_->addRow("Activity &B", second_);
    form_->addRow("where", secondCondition_);
    form_->addRow("&Times", count_);
    form_->addRow("Within", timeRow_);
    form_->addRow("Done by", personRow_);

    for (QComboBox* box : {first_, second_, unit_, sameness_, person_})
        connect(box, &QComboBox::currentIndexChanged, this, &ConstraintFields::showFields);
    for (ConditionFields* fields : {firstCondition_, secondCondition_})
        connect(fields, &ConditionFields::changed, this, &ConstraintFields::changed);
    connect(count_, &QSpinBox::valueChanged, this, &ConstraintFields::changed);
    connect(limit_, &QDoubleSpinBox::valueChanged, this, &ConstraintFields::changed);
    connect(isTimed_, &QCheckBox::toggled, this, &ConstraintFields::showFields);
}

void ConstraintFields::setTemplate(const core::RuleTemplate& kind) {
    const core::RuleTemplate* earlier = std::exchange(kind_, &kind);
    {
        // What one template demands must not linger as a choice in the next.
        const QSignalBlocker quiet(this);
        if (kind.needs == Needs::TimeLimit ||
            (earlier != nullptr && earlier->needs == Needs::TimeLimit))
            isTimed_->setChecked(kind.needs == Needs::TimeLimit);
        if (kind.comparesPersons() || (earlier != nullptr && earlier->comparesPersons()))
            sameness_->setCurrentIndex(kind.needs == Needs::SamePerson ? Same
                                       : kind.comparesPersons()        ? Different
                                                                       : Anyone);
    }
    showFields();
}

void ConstraintFields::setActivities(const core::Constraint& from) {
    for (const auto& [box, activity] : {std::pair(first_, from.first), {second_, from.second}})
        if (activity)
            box->setCurrentIndex(
                static_cast<int>(std::ranges::find(activities_, *activity) - activities_.begin()) +
                1);
}

void ConstraintFields::showFields() {
    const core::RuleTemplate& kind = *kind_;
    form_->setRowVisible(firstCondition_, hasTwoConditions(kind) || kind.isUnary());
    form_->setRowVisible(second_, !kind.isUnary());
    form_->setRowVisible(secondCondition_, hasTwoConditions(kind) || kind.comparesPersons());
    form_->setRowVisible(count_, kind.takesCount());
    form_->setRowVisible(timeRow_, mayRelate(kind) && !kind.comparesPersons());
    form_->setRowVisible(personRow_, mayRelate(kind));
    isTimed_->setVisible(kind.needs != Needs::TimeLimit);
    limit_->setEnabled(isTimed_->isChecked());
    unit_->setEnabled(isTimed_->isChecked());
    sameness_->setEnabled(!kind.comparesPersons());
    person_->setEnabled(sameness_->currentIndex() != Anyone);
    emit changed();
}

std::optional<std::string> ConstraintFields::activityIn(const QComboBox& box) const {
    return box.currentIndex() > 0 ? std::optional(activities_[box.currentIndex() - 1])
                                  : std::nullopt;
}

core::Constraint ConstraintFields::constraint() const {
    core::Constraint made{.kind = kind_, .first = activityIn(*first_)};
    if (!second_->isHidden())
        made.second = activityIn(*second_);
    if (!count_->isHidden())
        made.count = count_->value();
    if (!timeRow_->isHidden() && isTimed_->isChecked())
        made.time = {0, core::roundToDecimals(limit_->value() * unit_->currentData().toInt(), 6)};

    const bool looksBack = kind_->trigger == Trigger::Second;
    const ConditionFields* ofTrigger = looksBack ? secondCondition_ : firstCondition_;
    const ConditionFields* ofPartner = looksBack ? firstCondition_ : secondCondition_;
    if (!ofTrigger->isHidden())
        made.activation = ofTrigger->condition(false);
    if (const core::Condition wanted =
            ofPartner->isHidden() ? core::Condition() : ofPartner->condition(true);
        !wanted.empty())
        made.correlation.parts.push_back(wanted);
    if (!personRow_->isHidden() && sameness_->currentIndex() != Anyone) {
        if (person_->currentIndex() < 0)
            throw core::Failure("choose the attribute that says who did an event");
        made.correlation.parts.push_back(core::sameValue(
            person_->currentData().toString().toStdString(), sameness_->currentIndex() == Same));
    }
    return made;
}

} // namespace dltl::ui
