// The formulas checked before, to search and take up again.
#include "panels.h"

#include "editing/recall.h"
#include "state/history.h"
#include "state/requests.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QLineEdit>

namespace dltl::ui {

QWidget* makeHistoryPanel(LiveCheck& live, History& history, Requests& requests, Actions& actions) {
    auto* panel = new QWidget;
    QLineEdit* search = searchField("historySearch", "Search the history");
    auto* table = new TableView("History");
    stack(*panel,
          {toolRow({search}), table, hintRow("Double-click a formula to take it up again.")},
          table);
    table->stackColumns();
    table->onActivated = [&live, &requests](const QModelIndex& index) {
        const QString text = index.siblingAtColumn(0).data().toString();
        if (text.startsWith(History::questionPrefix))
            emit requests.questionRequested(text.mid(History::questionPrefix.size()));
        else // It may have come from a stranger's workspace.
            live.propose(text.toStdString());
    };
    table->addAction(
        actions.add({"history.clear", "Clear the &History"}, [&history] { history.clear(); }));

    const auto follow = [=, &history] {
        QList<QList<Cell>> rows;
        for (const core::HistoryEntry& entry : history.entries()) {
            if (!core::historyEntryHas(entry, search->text().toStdString()))
                continue;
            const QString formula = qt(entry.formula);
            const QString note = qt(core::historyEntryNote(entry));
            rows.append(
                {{formula, Cell::Code}, {note, Cell::Muted | Cell::Small, formula + '\n' + note}});
        }
        table->emptyState().say(!rows.isEmpty() ? ""
                                : search->text().isEmpty()
                                    ? "The formulas that you check appear here."
                                    : "No formula matches.");
        table->grid().show({{"Formula"}, {"Result"}}, std::move(rows));
    };
    QObject::connect(search, &QLineEdit::textChanged, panel, follow);
    QObject::connect(&history, &History::changed, panel, follow);
    follow();
    return panel;
}

} // namespace dltl::ui
