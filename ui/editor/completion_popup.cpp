#include "editor/completion_popup.h"

#include "base/text.h"
#include "editing/snippets.h"
#include "editor/formula_edit.h"
#include "formula/spelling.h"
#include "widgets/cells.h"
#include "widgets/text.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>

namespace dltl::ui {
namespace {

bool isTypingName(std::string_view beforeCursor, const core::Completion& completion) {
    const std::string_view typed = beforeCursor.substr(completion.start);
    if (typed.empty())
        return beforeCursor.ends_with('[') ||
               (beforeCursor.ends_with('.') && core::typingPlace(beforeCursor).expression);
    if (completion.choices.size() == 1 && completion.choices[0].text == typed)
        return false;
    if (typed.find_first_of("'?_") == 0 || beforeCursor.substr(0, completion.start).ends_with('['))
        return true;
    return typed.size() > 1 && core::findOperator(typed) == nullptr &&
           !core::countedOperator(typed);
}

} // namespace

CompletionPopup::CompletionPopup(FormulaEdit& editor, const Document& document,
                                 const Propositions& propositions)
    : QObject(&editor), editor_(editor), document_(document), propositions_(propositions),
      choices_(new GridModel(this)), completer_(new QCompleter(choices_, this)) {
    completer_->setWidget(&editor);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    completer_->setMaxVisibleItems(9);
    completer_->popup()->setObjectName("completions");
    completer_->popup()->setItemDelegate(new CellDelegate(this));
    connect(completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this,
            [this](const QModelIndex& index) { insert(index.row()); });
}

void CompletionPopup::offer(bool wasAskedFor) {
    if (!document_.log())
        return;
    const std::string beforeCursor = editor_.beforeCursor();
    completion_ = core::complete(beforeCursor, *document_.log()->events, document_.macros(),
                                 propositions_.modules(), core::Matching::Anywhere);
    if (completion_.choices.empty() || (!wasAskedFor && !isTypingName(beforeCursor, completion_)))
        return close();

    QList<QList<Cell>> rows;
    qsizetype longest = 0;
    for (const auto& [text, detail] : completion_.choices) {
        rows.append(QList<Cell>{{.text = qt(text), .style = Cell::Code, .aside = qt(detail)}});
        longest = std::max(longest, qt(text + detail).size());
    }
    choices_->show({{"Name"}}, std::move(rows));

    QTextCursor start = editor_.textCursor();
    start.setPosition(positionOf(beforeCursor, completion_.start));
    QRect place = editor_.cursorRect(start);
    place.setWidth(editor_.fontMetrics().averageCharWidth() *
                   static_cast<int>(std::clamp<qsizetype>(longest + 6, 24, 70)));
    completer_->complete(place.translated(0, 4));
    completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

void CompletionPopup::close() {
    completer_->popup()->hide();
}

bool CompletionPopup::isOpen() const {
    return completer_->popup()->isVisible();
}

bool CompletionPopup::takes(const QKeyEvent& event) {
    const int key = event.key();
    const bool accepts = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab;
    if (!isOpen() || (!accepts && key != Qt::Key_Escape))
        return false;
    const int row = completer_->popup()->currentIndex().row();
    close();
    if (accepts)
        insert(row);
    return true;
}

void CompletionPopup::insert(int row) {
    if (row < 0)
        return;
    const std::string end = editor_.beforeCursor();
    const std::string choice = completion_.choices[row].text;
    editor_.select({completion_.start, core::completedEnd(editor_.text(), end.size())});
    editor_.insertPlainText(qt(choice));
    if (choice.ends_with('.'))
        offer(false);
}

} // namespace dltl::ui
