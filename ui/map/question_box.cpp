#include "map/question_box.h"

#include "widgets/cards.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/views.h"

#include <QLineEdit>
#include <QMenu>
#include <QStandardItemModel>

namespace dltl::ui {
namespace {

constexpr int questionPartRole = cellRole + 1;

QStandardItem* itemOfPart(const std::vector<core::QuestionPart>& parts, std::size_t part) {
    auto* item = new QStandardItem;
    item->setEditable(false);
    item->setData(QVariant::fromValue(part), questionPartRole);
    for (const std::size_t operand : parts[part].operands)
        item->appendRow(itemOfPart(parts, operand));
    return item;
}

void labelParts(QStandardItem& item, const std::vector<core::QuestionPart>& parts) {
    const core::QuestionPart& part = parts[item.data(questionPartRole).value<std::size_t>()];
    const Cell cell{.text = qt(part.head),
                    .style = part.operands.empty() ? Cell::Plain : Cell::Bold,
                    .aside = "in " + counted(std::ranges::count(part.nodes, true), "state")};
    for (const int role : {int{Qt::DisplayRole}, cellRole})
        item.setData(cellData(cell, role), role);
    for (int row = 0; row < item.rowCount(); ++row)
        labelParts(*item.child(row), parts);
}

} // namespace

QuestionBox::QuestionBox(History& history,
                         const std::function<void(const QString&, std::optional<std::size_t>)>& ask)
    : history_(history),
      field_(searchField("Probabilistic question", "Highlight states, as in <action>[0.5] true")),
      answer_(wrappedLabel("mapAnswer")), tree_(new TreeView("Parts of the question")),
      parts_(new QStandardItemModel(this)) {
    field_->setToolTip(
        plainTip("<action>[p] f holds in the states from which that action is the next, with at "
                 "least the probability p, and leads to a state where f holds.\nAn action is an "
                 "activity, or end. Combine with true, activities, start, !, & and |."));
    tree_->setModel(parts_);
    tree_->setFixedHeight(9 * fontMetrics().height());
    auto* earlier = new Pill("History");
    earlier->offer([this](QMenu& menu) {
        constexpr qsizetype mostListed = 20;
        for (const QString& question : history_.questions().mid(0, mostListed))
            addChoice(menu, question, question == field_->text(), [=, this] { open(question); });
        if (menu.isEmpty())
            menu.addAction("No question has been asked yet")->setEnabled(false);
    });
    QWidget* both = sideBySide(
        {{oneAboveAnother({{fieldRow({field_, earlier}), 0}, {answer_, 0}, {nullptr, 1}}), 3},
         {tree_, 2}});
    stack(*this, {both}, both);
    hide();

    connect(field_, &QLineEdit::textChanged, this, [=, this](const QString& text) {
        isAnswered_ = isFinished_ = false;
        answer_->setEnabled(false);
        tree_->setEnabled(false);
        ask(text, std::nullopt);
    });
    connect(field_, &QLineEdit::editingFinished, this, [this] {
        isFinished_ = true;
        noteInHistory();
    });
    connect(tree_->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [=, this](const QModelIndex& index) {
                if (index.isValid() && isAnswered_)
                    ask(field_->text(), index.data(questionPartRole).value<std::size_t>());
            });
}

void QuestionBox::open(const QString& question) {
    show();
    if (!question.isEmpty())
        field_->setText(question);
    field_->setFocus();
}

void QuestionBox::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && isAnswered_)
        showAnswer(view_);
}

void QuestionBox::showAnswer(std::shared_ptr<const core::MapView> view) {
    view_ = std::move(view);
    answer_->setText(view_ ? qt(view_->answerText()) : "");
    answer_->setEnabled(true);
    QPalette colours;
    if (view_ && view_->questionFault)
        colours.setColor(QPalette::WindowText, errorColour(palette()));
    answer_->setPalette(colours);
    isAnswered_ = false; // The tree is about to change, which is no pick.
    showParts();
    isAnswered_ = true;
    noteInHistory();
}

/// The same question keeps its items, and so the one that is picked.
void QuestionBox::showParts() {
    const bool hasParts = view_ && view_->answer;
    if (!hasParts || !tree_->isEnabled() || parts_->rowCount() == 0) {
        parts_->removeRows(0, parts_->rowCount());
        if (hasParts)
            parts_->appendRow(itemOfPart(view_->answer->parts, view_->answer->parts.size() - 1));
        tree_->expandAll();
    }
    if (hasParts)
        labelParts(*parts_->item(0), view_->answer->parts);
    tree_->setEnabled(true);
    tree_->emptyState().say(hasParts ? "" : "Its parts appear here.");
}

void QuestionBox::noteInHistory() {
    if (isAnswered_ && view_ && view_->answer && std::exchange(isFinished_, false))
        history_.noteQuestion(field_->text(), qt(core::summaryOf(*view_->answer)).toLower());
}

} // namespace dltl::ui
