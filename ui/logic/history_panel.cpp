// The formulas checked before, to search and take up again.
#include "panels.h"

#include "state/history.h"
#include "state/requests.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QDateTime>
#include <QLineEdit>

namespace dltl::ui {
namespace {

class HistoryPanel : public QWidget {
public:
    HistoryPanel(LiveCheck& live, History& history, Requests& requests, Actions& actions)
        : history_(history) {
        stack(*this,
              {toolRow({search_}), table_, hintRow("Double-click a formula to take it up again.")},
              table_);
        table_->stackColumns();
        table_->onActivated = [&live, &requests](const QModelIndex& index) {
            const QString text = index.siblingAtColumn(0).data().toString();
            if (text.startsWith(History::questionPrefix))
                emit requests.questionRequested(text.mid(History::questionPrefix.size()));
            else // It may have come from a stranger's workspace.
                live.propose(text.toStdString());
        };
        table_->addAction(
            actions.add({"history.clear", "Clear the &History"}, [this] { history_.clear(); }));
        connect(search_, &QLineEdit::textChanged, this, &HistoryPanel::follow);
        connect(&history, &History::changed, this, &HistoryPanel::follow);
        follow();
    }

private:
    void follow() {
        QList<QList<Cell>> rows;
        for (const core::HistoryEntry& entry : history_.entries()) {
            const QString formula = qt(entry.formula);
            const QString log = qt(entry.log);
            if (!formula.contains(search_->text(), Qt::CaseInsensitive) &&
                !log.contains(search_->text(), Qt::CaseInsensitive))
                continue;
            const QString note =
                qt(entry.outcome) + (log.isEmpty() ? "" : " on " + log) + ", " +
                QDateTime::fromSecsSinceEpoch(entry.time).toString("yyyy-MM-dd HH:mm");
            rows.append(
                {{formula, Cell::Code}, {note, Cell::Muted | Cell::Small, formula + '\n' + note}});
        }
        table_->emptyState().say(!rows.isEmpty() ? ""
                                 : search_->text().isEmpty()
                                     ? "The formulas that you check appear here."
                                     : "No formula matches.");
        table_->grid().show({{"Formula"}, {"Result"}}, std::move(rows));
    }

    History& history_;
    QLineEdit* search_ = searchField("historySearch", "Search the history");
    TableView* table_ = new TableView("History");
};

} // namespace

QWidget* makeHistoryPanel(LiveCheck& live, History& history, Requests& requests, Actions& actions) {
    return new HistoryPanel(live, history, requests, actions);
}

} // namespace dltl::ui
