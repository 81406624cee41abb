// Builds one filter of the scope from pickers, and says how many traces it would leave.
#pragma once

#include "engine/checker.h"
#include "state/lane.h"

#include <QDialog>

class QComboBox;

namespace dltl::ui {

class LineLabel;
class Workbench;

enum class FilterKind { Attribute, Date, End, Formula };

/// A log must be open. It closes if another is.
class FilterDialog : public QDialog {
public:
    FilterDialog(Workbench& workbench, FilterKind kind, QWidget& parent);

private:
    // Each makes its pickers, and sets how they are read.
    QWidget* attributeFields();
    QWidget* dateFields();
    QWidget* endFields();
    QWidget* formulaField();
    /// The document's scope with this filter too.
    std::string narrowedBy(const core::FormulaPtr& filter) const;
    void preview();

    Workbench& workbench_;
    std::shared_ptr<core::Checker> checker_;
    std::function<std::string()> readScope_; ///< Throws a Failure while the fields are unfinished.
    QComboBox* action_;
    LineLabel* outcome_;
    QPushButton* apply_ = nullptr;
    Lane lane_;
};

} // namespace dltl::ui
