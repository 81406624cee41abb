// The pickers that fill in one template.
#pragma once

#include "rules/constraint.h"
#include "state/document.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QSpinBox;

namespace dltl::ui {

class ConditionFields;

class ConstraintFields : public QWidget {
    Q_OBJECT

public:
    explicit ConstraintFields(const OpenLogPtr& log);

    /// Shows the fields that it takes. What was chosen in them stays.
    void setTemplate(const core::RuleTemplate& kind);
    void setActivities(const core::Constraint& from);
    /// Throws a Failure if a field is unfinished.
    core::Constraint constraint() const;

signals:
    void changed();

private:
    void showFields();
    std::optional<std::string> activityIn(const QComboBox& box) const;

    const core::RuleTemplate* kind_ = nullptr;
    std::vector<std::string> activities_;
    QFormLayout* form_;
    QComboBox* first_;
    QComboBox* second_;
    ConditionFields* firstCondition_;
    ConditionFields* secondCondition_;
    QSpinBox* count_;
    QCheckBox* isTimed_;
    QDoubleSpinBox* limit_;
    QComboBox* unit_;
    QComboBox* sameness_;
    QComboBox* person_;
    QWidget* timeRow_;
    QWidget* personRow_;
};

} // namespace dltl::ui
