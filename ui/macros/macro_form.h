// One macro's name, kind and values, with a preview of what they come to.
#pragma once

#include "rules/macros.h"
#include "state/document.h"
#include "state/lane.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace dltl::ui {

class MacroForm : public QWidget {
public:
    MacroForm(Document& document, Lanes& lanes);

    /// `isNew` if the document has no such macro yet.
    void edit(const core::MacroDefinition& macro, bool isNew);
    void focusName();

    /// As the document has it; with no name if it is new.
    const core::MacroDefinition& stored() const { return stored_; }

private:
    core::MacroDefinition typed() const;
    void preview(bool thenApply);

    Document& document_;
    core::MacroDefinition stored_;
    QLineEdit* name_;
    QComboBox* kind_;
    QLineEdit* values_;
    QPushButton* apply_;
    QPlainTextEdit* preview_;
    Lane lane_;
};

} // namespace dltl::ui
