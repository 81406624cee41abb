// Pickers for one comparison of an attribute with a value.
#pragma once

#include "rules/conditions.h"
#include "state/document.h"

#include <QWidget>

class QComboBox;

namespace dltl::ui {

class ConditionFields : public QWidget {
    Q_OBJECT

public:
    ConditionFields(const QString& name, OpenLogPtr log);

    /// Empty if no attribute is chosen. Throws a Failure if it lacks a value.
    core::Condition condition() const;

signals:
    void changed();

private:
    const core::Column* column() const;
    void offerValues();

    OpenLogPtr log_;
    QComboBox* attribute_;
    QComboBox* relation_;
    QComboBox* value_;
};

} // namespace dltl::ui
