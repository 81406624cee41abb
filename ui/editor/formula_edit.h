// A text field for formulas: colours, matching brackets, completion and underlined faults.
#pragma once

#include "base/diagnostic.h"
#include "editor/code_edit.h"
#include "state/propositions.h"

namespace dltl::ui {

class CompletionPopup;

/// Offsets are bytes of `text`, as in core.
class FormulaEdit : public CodeEdit {
public:
    /// It grows with its text, from the least to the most lines.
    FormulaEdit(const QString& name, const Document& document, const Propositions& propositions,
                int leastLines, int mostLines);

    std::string text() const;
    /// Up to the selection, if there is one.
    std::string beforeCursor() const;

    /// As one step that the editor's own undo takes back.
    void replaceText(std::string_view text);
    void select(core::Span span) { setTextCursor(cursorOver(text(), span)); }
    void underline(std::vector<core::Diagnostic> diagnostics);
    void offerCompletions();

    /// Asked first about each key that the list of completions leaves. Returns whether it took it.
    std::function<bool(const QKeyEvent&)> takesKey;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    QTextCursor cursorOver(std::string_view text, core::Span span) const;

    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void decorate();
    bool pairsBrackets(const QKeyEvent& event);

    int leastLines_;
    int mostLines_;
    CompletionPopup* completions_;
    std::vector<core::Diagnostic> diagnostics_;
    QList<QTextCursor> closers_; ///< Each selects a `)` that the editor typed.
};

} // namespace dltl::ui
