// What one panel asks of another, which it does not know.
#pragma once

#include "editing/snippets.h"

#include <QObject>

namespace dltl::ui {

/// Makes the text to insert, from what precedes the cursor.
using SnippetMaker = std::function<core::Snippet(std::string_view beforeCursor)>;

class Requests : public QObject {
    Q_OBJECT

signals:
    void insertionRequested(const dltl::ui::SnippetMaker& maker);
    /// To select this stretch of the editor's text.
    void spanRequested(dltl::core::Span span);
    /// To bring the panel of Logic with this id to the front.
    void panelRequested(const QString& id);
    /// To be opened as if they had been dropped.
    void filesChosen(const QStringList& paths);
    /// For the list of rules that is in view.
    void renameRequested();
    /// For the page that is in view.
    void searchRequested();
    void newRuleRequested();
    /// For the map, in probabilistic logic.
    void questionRequested(const QString& text);
};

} // namespace dltl::ui
