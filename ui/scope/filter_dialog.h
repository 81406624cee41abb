// Builds one filter of the scope from pickers, and says how many traces it would leave.
#pragma once

#include "engine/checker.h"
#include "state/scoping.h"

#include <QDialog>

class QComboBox;

namespace dltl::ui {

class LineLabel;

enum class FilterKind { Attribute, Date, End, Formula };

/// A log must be open. It closes if another is.
class FilterDialog : public QDialog {
public:
    FilterDialog(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
                 Lanes& lanes, FilterKind kind, QWidget& parent);

private:
    // Each makes its pickers, and sets how they are read.
    QWidget* attributeFields();
    QWidget* dateFields();
    QWidget* endFields();
    QWidget* formulaField();
    /// The document's scope with this filter too.
    std::string narrowedBy(const core::FormulaPtr& filter) const;
    void preview();

    Document& document_;
    const CurrentAnalysis& analysis_;
    const Scoping& scoping_;
    std::shared_ptr<const core::EventLog> log_;
    std::function<std::string()> readScope_; ///< Throws a Failure while the fields are unfinished.
    QComboBox* action_;
    LineLabel* outcome_;
    QPushButton* apply_ = nullptr;
    Lane lane_;
};

} // namespace dltl::ui
