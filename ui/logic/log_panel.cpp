// The log's atoms and attributes. A double click types one.
#include "panels.h"

#include "state/document.h"
#include "state/notices.h"
#include "state/requests.h"
#include "views/log_names.h"
#include "views/name_search.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QTabWidget>

namespace dltl::ui {
namespace {

class LogPanel : public QWidget {
public:
    LogPanel(const Document& document, Lanes& lanes, Notices& notices, Requests& requests)
        : document_(document), notices_(notices), requests_(requests), lane_(lanes) {
        tabs_->setObjectName("logTabs");
        tabs_->setDocumentMode(true);
        tabs_->setUsesScrollButtons(false);
        tabs_->setElideMode(Qt::ElideRight);
        tabs_->addTab(atoms_, {});
        tabs_->addTab(attributes_, {});
        tabs_->setTabToolTip(0, "The names that an event has or lacks, such as its activity");
        atoms_->horizontalHeader()->setStretchLastSection(false);
        attributes_->stackColumns();
        stack(*this, {toolRow({search_}), tabs_, hintRow("Double-click a name to type it.")},
              tabs_);
        setFocusProxy(search_);

        connect(search_, &QLineEdit::textChanged, this, &LogPanel::follow);
        connect(&document, &Document::logChanged, this, [this] {
            search_->clear();
            atoms_->grid().show({}, {});
            follow();
        });
        follow();
    }

private:
    void follow() {
        const OpenLogPtr log = document_.log();
        tabs_->setTabText(0, "Atoms" + (log ? ' ' + number(log->profile.atomCounts.size()) : ""));
        tabs_->setTabText(1,
                          "Attributes" + (log ? ' ' + number(log->profile.attributes.size()) : ""));
        showAttributes(log);
        if (!log) {
            lane_.cancel();
            return atoms_->emptyState().say(whyEmpty(true));
        }
        lane_.compute(
            [log, text = search_->text().toStdString()](core::Job& job) {
                return core::atomsMatching(text, *log->events, log->profile, job);
            },
            [this, log](const std::vector<core::AtomId>& atoms) { showAtoms(log, atoms); },
            notices_.onFailure("log"));
    }

    void showAtoms(const OpenLogPtr& log, const std::vector<core::AtomId>& atoms) {
        atoms_->grid().show(
            {{"Atom"}, {"Events", Cell::Number}}, atoms.size(), [=](int row, int column) {
                const std::string& name = log->events->atoms()[atoms[row]];
                if (column == 0)
                    return Cell{.text = qt(name),
                                .lead = qt(core::shortCodeOf(name, log->profile))};
                return Cell{number(log->profile.atomCounts[atoms[row]]), Cell::Number};
            });
        atoms_->fitColumns();
        atoms_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
        atoms_->emptyState().say(whyEmpty(atoms.empty()));
        atoms_->onActivated = [this](const QModelIndex& index) {
            emit requests_.insertionRequested([&](std::string_view before) {
                return core::atomSnippet(index.siblingAtColumn(0).data().toString().toStdString(),
                                         before);
            });
        };
    }

    void showAttributes(const OpenLogPtr& log) {
        const auto shown = log ? core::attributesMatching(search_->text().toStdString(),
                                                          *log->events, log->profile)
                               : std::vector<core::ListedAttribute>();
        QList<QList<Cell>> rows;
        for (const auto& [column, values, tip] : shown)
            rows.append({{qt(column->name)}, {qt(values), Cell::Muted | Cell::Small, qt(tip)}});
        attributes_->grid().show({{"Attribute"}, {"Type and range"}}, std::move(rows));
        attributes_->emptyState().say(whyEmpty(shown.empty()));
        attributes_->onActivated = [=, this](const QModelIndex& index) {
            emit requests_.insertionRequested([&](std::string_view before) {
                return core::attributeSnippet(*shown[index.row()].column, *log->events, before);
            });
        };
    }

    QString whyEmpty(bool isEmpty) const {
        return !isEmpty                    ? ""
               : !document_.log()          ? "No log is open."
               : search_->text().isEmpty() ? "This log has none."
                                           : "No name matches.";
    }

    const Document& document_;
    Notices& notices_;
    Requests& requests_;
    QTabWidget* tabs_ = new QTabWidget;
    QLineEdit* search_ = searchField("logSearch", "Search names");
    TableView* atoms_ = new TableView("Atoms");
    TableView* attributes_ = new TableView("Attributes");
    Lane lane_;
};

} // namespace

QWidget* makeLogPanel(const Document& document, Lanes& lanes, Notices& notices,
                      Requests& requests) {
    return new LogPanel(document, lanes, notices, requests);
}

} // namespace dltl::ui
