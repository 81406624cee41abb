// The comment and the buttons that review the selected findings.
#pragma once

#include "findings/findings_table.h"
#include "widgets/actions.h"
#include "widgets/cards.h"

namespace dltl::ui {

class ReviewBox : public QWidget {
public:
    ReviewBox(FindingsTable& table, Findings& findings, Actions& actions);

    /// After any change of the table's selection, its rows, or whether it is in view.
    void follow();

private:
    void judge(core::ReviewStatus status);
    void keepComment();

    FindingsTable& table_;
    Findings& findings_;
    QList<QAction*> actions_;
    LineLabel* standing_ = new LineLabel("reviewStanding", LineLabel::Tone::Muted);
    QLineEdit* comment_;
    Pill* reopen_ = nullptr;
    std::vector<core::FindingId> commented_; ///< Those that the comment is being typed for.
};

} // namespace dltl::ui
