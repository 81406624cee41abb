#include "log/log_panel.h"

#include "common/text.h"
#include "common/views.h"
#include "common/widgets.h"
#include "log/display.h"
#include "state/workbench.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QTabBar>

namespace dltl::ui {
namespace {

/// The atoms, the commonest first, or the attributes, whose names hold the text.
std::vector<std::uint32_t> matching(const OpenLog& log, bool areAtoms, const QString& text,
                                    const core::Job& job) {
    const core::LogProfile& profile = log.profile;
    std::vector<std::uint32_t> items;
    for (std::uint32_t i = 0;
         i < (areAtoms ? profile.atomCounts.size() : profile.attributes.size()); ++i) {
        job.throwIfCancelled();
        if (qt(areAtoms ? log.events->atoms()[i] : profile.attributes[i].column->name)
                .contains(text, Qt::CaseInsensitive))
            items.push_back(i);
    }
    if (areAtoms)
        std::stable_sort(items.begin(), items.end(), [&](std::uint32_t a, std::uint32_t b) {
            return profile.atomCounts[a] > profile.atomCounts[b];
        });
    return items;
}

Cell attributeCell(const core::AttributeProfile& attribute, std::size_t eventCount, int column) {
    const QString name = qt(attribute.column->name);
    const QString type = qt(core::typeText(*attribute.column));
    const QString tip = name + " (" + type + ")\n" + qt(attribute.range) + '\n' +
                        number(attribute.presentCount) + " of " + counted(eventCount, "event") +
                        " have a value";
    return column == 0   ? Cell{.text = name, .tip = tip}
           : column == 1 ? Cell{type, Cell::Muted, tip}
                         : Cell{qt(attribute.range), Cell::Muted, tip};
}

} // namespace

LogPanel::LogPanel(Workbench& workbench)
    : workbench_(workbench), kind_(new QTabBar), search_(searchField("logSearch", "Search names")),
      table_(new TableView("Log")), lane_(workbench.lanes) {
    kind_->setObjectName("logKind");
    kind_->setDocumentMode(true);
    kind_->setUsesScrollButtons(false);
    kind_->setElideMode(Qt::ElideRight);
    kind_->addTab("Atoms");
    kind_->addTab("Attributes");
    kind_->setTabToolTip(0, "The names that an event has or lacks, such as its activity");
    stack(*this, {kind_, toolRow({search_}), table_, hintRow("Double-click a name to type it.")},
          table_);
    connect(kind_, &QTabBar::currentChanged, this, [this] { follow(); });
    connect(search_, &QLineEdit::textChanged, this, [this] { follow(); });
    connect(&workbench.document, &Document::logChanged, this, [this] {
        search_->clear();
        table_->grid().show({}, {});
        follow();
    });
    follow();
}

void LogPanel::follow() {
    const OpenLogPtr log = workbench_.document.log();
    const bool areAtoms = kind_->currentIndex() == 0;
    kind_->setTabText(0, "Atoms" + (log ? ' ' + number(log->profile.atomCounts.size()) : ""));
    kind_->setTabText(1, "Attributes" + (log ? ' ' + number(log->profile.attributes.size()) : ""));
    if (!log) {
        lane_.cancel();
        return table_->emptyState().say("No log is open.");
    }
    lane_.replace(computing([=, text = search_->text()](
                                core::Job& job) { return matching(*log, areAtoms, text, job); },
                            [=, this](const std::vector<std::uint32_t>& items) {
                                showRows(log, areAtoms, items);
                            }),
                  workbench_.notices.onFailure("log"));
}

void LogPanel::showRows(const OpenLogPtr& log, bool areAtoms,
                        const std::vector<std::uint32_t>& items) {
    table_->grid().show(areAtoms ? QList<Cell>{{"Atom"}, {"Events", Cell::Number}}
                                 : QList<Cell>{{"Attribute"}, {"Type"}, {"Range"}},
                        items.size(), [=](int row, int column) {
                            const std::uint32_t item = items[row];
                            if (!areAtoms)
                                return attributeCell(log->profile.attributes[item],
                                                     log->events->eventCount(), column);
                            return column == 0
                                       ? Cell{qt(log->events->atoms()[item])}
                                       : Cell{number(log->profile.atomCounts[item]), Cell::Number};
                        });
    QHeaderView* header = table_->horizontalHeader();
    header->setStretchLastSection(false);
    header->setSectionResizeMode(QHeaderView::Interactive);
    table_->fitColumns(areAtoms ? 12 : 16);
    if (areAtoms)
        header->setSectionResizeMode(0, QHeaderView::Stretch);
    else
        table_->setColumnWidth(2, 22 * fontMetrics().height());
    table_->emptyState().say(!items.empty()              ? ""
                             : search_->text().isEmpty() ? "This log has none."
                                                         : "No name matches.");
    table_->onActivated = [=, this](const QModelIndex& index) {
        const std::uint32_t item = items[index.row()];
        emit workbench_.insertionRequested([&](std::string_view before) {
            return areAtoms ? core::atomSnippet(log->events->atoms()[item], before)
                            : core::attributeSnippet(*log->profile.attributes[item].column,
                                                     *log->events, before);
        });
    };
}

} // namespace dltl::ui
