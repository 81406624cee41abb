// One macro's name, kind and values, with a preview of what they come to.
#pragma once

#include "session/macros.h"
#include "state/lane.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace dltl::ui {

class Workbench;

class MacroForm : public QWidget {
public:
    explicit MacroForm(Workbench& workbench);

    /// `isNew` if the document has no such macro yet.
    void edit(const core::MacroDefinition& macro, bool isNew);
    void focusName();

    /// As the document has it; with no name if it is new.
    const core::MacroDefinition& stored() const { return stored_; }

private:
    core::MacroDefinition typed() const;
    void preview(bool thenApply);

    Workbench& workbench_;
    core::MacroDefinition stored_;
    QLineEdit* name_;
    QComboBox* kind_;
    QLineEdit* values_;
    QPushButton* apply_;
    QPlainTextEdit* preview_;
    Lane lane_;
};

} // namespace dltl::ui
