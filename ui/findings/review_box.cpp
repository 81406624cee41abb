#include "findings/review_box.h"

#include "views/finding_words.h"
#include "widgets/text.h"

#include <QAction>
#include <QLineEdit>

namespace dltl::ui {

ReviewBox::ReviewBox(FindingsTable& table, Findings& findings, Actions& actions)
    : table_(table), findings_(findings), comment_(named(new QLineEdit, "Comment")) {
    using enum core::ReviewStatus;
    QWidget* buttons = fieldRow({});
    for (const auto& [status, id, text, key, tip] :
         {std::tuple{Confirmed, "review.confirm", "Confirm", Qt::Key_C, "It is a real fault"},
          {Accepted, "review.accept", "Accept", Qt::Key_A, "It is allowed"},
          {Resolved, "review.resolve", "Resolve", Qt::Key_R, "It has been dealt with"},
          {Open, "review.reopen", "Reopen", Qt::Key_O, "Nobody has judged it"}}) {
        QAction* action = actions.add(
            {id, text + QString(" the Selected Findings"), key},
            [this, chosen = status] { judge(chosen); }, &table);
        action->setToolTip(tip);
        actions_.append(action);
        auto* pill = new Pill(text + QString(" (%1)").arg(QKeySequence(key).toString()),
                              Pill::Look::Plain, action);
        if (status != Open)
            buttons->layout()->addWidget(pill);
        else
            reopen_ = pill;
    }
    static_cast<QBoxLayout*>(buttons->layout())->addStretch();

    comment_->setMinimumHeight(rowHeightFor(fontMetrics()) + 4);
    stack(*this, {fieldRow({standing_, nullptr, reopen_}), comment_, buttons}, nullptr);
    layout()->setSpacing(6);

    table.onActivated = [this](const QModelIndex&) { comment_->setFocus(); };
    connect(comment_, &QLineEdit::textEdited, this, [this] {
        if (commented_.empty())
            commented_ = table_.selectedIds();
    });
    connect(comment_, &QLineEdit::editingFinished, this, &ReviewBox::keepComment);
    connect(comment_, &QLineEdit::returnPressed, &table, qOverload<>(&QWidget::setFocus));
}

void ReviewBox::follow() {
    const std::optional<core::FindingRef> place = table_.currentFinding();
    const std::size_t count = table_.selectedCount();
    core::ReviewStanding standing;
    if (count > 1) {
        standing = {core::counted(count, "finding") + " selected", "", true};
    } else if (place) {
        const core::Register& all = table_.listing()->findings->all;
        standing = core::standingOf(place->in(all).id, all);
    }
    for (QAction* action : actions_)
        action->setEnabled(table_.isVisible() && count > 0 && !isStale(table_));
    comment_->setEnabled(count > 0);
    if (commented_.empty())
        comment_->setText(qt(standing.comment));
    reopen_->setVisible(standing.canBeReopened);
    comment_->setPlaceholderText(count > 1 ? "Add a comment to each"
                                           : "Comment (Enter to write one)");
    standing_->say(qt(standing.text));
}

void ReviewBox::judge(core::ReviewStatus status) {
    const bool hasComment = !std::exchange(commented_, {}).empty();
    findings_.review({table_.selectedIds(), status,
                      hasComment ? std::optional(comment_->text().toStdString()) : std::nullopt,
                      core::usualReviewer()});
    table_.setFocus();
    table_.selectNext();
}

void ReviewBox::keepComment() {
    findings_.review({std::exchange(commented_, {}), std::nullopt, comment_->text().toStdString(),
                      core::usualReviewer()});
}

} // namespace dltl::ui
