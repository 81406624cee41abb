// The list of names that may follow at an editor's cursor.
#pragma once

#include "editing/completion.h"
#include "state/propositions.h"

#include <QObject>

class QCompleter;
class QKeyEvent;

namespace dltl::ui {

class FormulaEdit;
class GridModel;

class CompletionPopup : public QObject {
public:
    CompletionPopup(FormulaEdit& editor, const Document& document,
                    const Propositions& propositions);

    /// Unless the user asked for it, it opens only where a name is clearly being typed.
    void offer(bool wasAskedFor);
    void close();
    bool isOpen() const;

    /// Whether the open list took the key.
    bool takes(const QKeyEvent& event);

private:
    void insert(int row);

    FormulaEdit& editor_;
    const Document& document_;
    const Propositions& propositions_;
    GridModel* choices_;
    QCompleter* completer_;
    core::Completion completion_;
};

} // namespace dltl::ui
