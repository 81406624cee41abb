// A SPARQL query that is tried, as it is typed, on every event.
#pragma once

#include "rdf/graph_source.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QSyntaxHighlighter;

namespace dltl::ui {

class QueryEditor : public QWidget {
    Q_OBJECT

public:
    QueryEditor(const Document& document, const Graphs& graphs, const Propositions& propositions,
                Browsing& browsing, Lanes& lanes, Notices& notices);

signals:
    /// Null while the editor is hidden, or its text has no result.
    void tried(const dltl::ui::TrialPtr& trial);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void restart();
    void finish(TrialPtr trial, const std::optional<core::Diagnostic>& remark);
    void showOutcome();

    const Document& document_;
    const Graphs& graphs_;
    const Propositions& propositions_;
    Browsing& browsing_;
    Notices& notices_;
    QPlainTextEdit* text_;
    QSyntaxHighlighter* highlighter_ = nullptr;
    QLabel* outcome_;
    QPushButton* next_;
    QPushButton* traces_;
    TrialPtr trial_;
    QString counts_;
    QString remark_;
    Lane lane_;
};

} // namespace dltl::ui
