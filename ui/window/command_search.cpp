// Finds a command by some of its words, and runs it.
#include "panels.h"

#include "views/name_search.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/views.h"

#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>

namespace dltl::ui {
namespace {

/// Some texts lean on the name of their menu.
QString titleOf(const QAction& action) {
    const QString group = action.objectName().section('.', 0, 0);
    const QString lead = group == "export"  ? "Export: "
                         : group == "page"  ? "Page: "
                         : group == "panel" ? "Panel of Logic: "
                         : group == "theme" ? "Colours: "
                                            : "";
    return lead + action.text().remove('&');
}

class CommandSearch : public QDialog {
public:
    CommandSearch(QWidget& window, const Actions& actions)
        : QDialog(&window, Qt::Popup), actions_(actions) {
        setAttribute(Qt::WA_DeleteOnClose);
        table_->horizontalHeader()->hide();
        table_->setFrameShape(QFrame::StyledPanel);
        table_->setFocusPolicy(Qt::NoFocus);
        stack(*this, {toolRow({search_}, 6), table_}, table_);
        const int line = fontMetrics().height();
        resize(32 * line, 20 * line);
        move(window.mapToGlobal(QPoint((window.width() - width()) / 2, 3 * line)));
        search_->setFocus();

        connect(search_, &QLineEdit::textChanged, this, &CommandSearch::listMatches);
        connect(table_, &TableView::clicked, this,
                [this](const QModelIndex& index) { run(index.row()); });
        listMatches();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const int row = table_->selectedRow();
        if (isEnter(*event))
            run(row);
        else if (event->key() == Qt::Key_Down)
            table_->showRow(std::min(row + 1, static_cast<int>(matches_.size()) - 1));
        else if (event->key() == Qt::Key_Up)
            table_->showRow(std::max(row - 1, 0));
        else
            QDialog::keyPressEvent(event);
    }

private:
    void listMatches() {
        QList<QList<Cell>> rows;
        matches_.clear();
        for (QAction* action : actions_.all()) {
            const QString title = titleOf(*action);
            if (!action->isEnabled() ||
                !core::hasAllWords(title.toStdString(), search_->text().toStdString()))
                continue;
            matches_.append(action);
            rows.append({{title},
                         {action->shortcut().toString(QKeySequence::NativeText),
                          Cell::Number | Cell::Muted}});
        }
        table_->grid().show({{"Command"}, {"Keys"}}, std::move(rows));
        table_->setColumnWidth(0, width() * 2 / 3);
        table_->showRow(0);
        table_->emptyState().say(matches_.isEmpty() ? "No command matches." : "");
    }

    void run(int row) {
        if (row < 0)
            return;
        // Queued, so that the focus is back in the window when the command runs.
        QMetaObject::invokeMethod(matches_[row], &QAction::trigger, Qt::QueuedConnection);
        close();
    }

    const Actions& actions_;
    QLineEdit* search_ = searchField("commandSearch", "Type a command");
    TableView* table_ = new TableView("Commands");
    QList<QAction*> matches_;
};

} // namespace

void showCommandSearch(QWidget& window, const Actions& actions) {
    (new CommandSearch(window, actions))->show();
}

} // namespace dltl::ui
