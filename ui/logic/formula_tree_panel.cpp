// How the formula was read. Picking a part colours the traces by it.
#include "panels.h"

#include "formula/glossary.h"
#include "state/inspection.h"
#include "widgets/cells.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QAbstractItemModel>
#include <QHeaderView>

#include <bit>

namespace dltl::ui {
namespace {

/// The sub-formulas of the result in view, with their truth at the selected event.
/// An index's internal id is its part.
class PartsModel : public QAbstractItemModel {
public:
    PartsModel(const Browsing& browsing, const Inspection& inspection, QObject* parent)
        : QAbstractItemModel(parent), browsing_(browsing), inspection_(inspection) {
        connect(&inspection, &Inspection::formulaChanged, this, [this] {
            beginResetModel();
            parts_ = inspection_.parts();
            endResetModel();
        });
        connect(&inspection, &Inspection::truthChanged, this, [this] {
            for (const std::size_t part : inspection_.shownParts())
                emit dataChanged(indexOf(part), indexOf(part));
        });
    }

    QModelIndex indexOf(std::size_t part) const {
        if (parts_.empty())
            return {};
        const std::vector<std::size_t>& siblings = parts_[parts_[part].parent].children;
        const auto row = std::ranges::lower_bound(siblings, part) - siblings.begin();
        return createIndex(static_cast<int>(row), 0, part);
    }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override {
        if (!hasIndex(row, column, parent))
            return {};
        return createIndex(row, 0,
                           parent.isValid() ? parts_[parent.internalId()].children[row] : 0);
    }

    QModelIndex parent(const QModelIndex& child) const override {
        return child.internalId() == 0 ? QModelIndex() : indexOf(parts_[child.internalId()].parent);
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        if (!parent.isValid())
            return parts_.empty() ? 0 : 1;
        return static_cast<int>(parts_[parent.internalId()].children.size());
    }

    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid())
            return {};
        const std::size_t part = index.internalId();
        const core::Formula& formula = *parts_[part].formula;
        const core::GlossaryEntry* entry = core::glossaryEntry(formula.op);
        const auto event = browsing_.selectedEvent();
        const QString binding = inspection_.bindingOf(part);
        // With all its variables on the selected event, a comparison would be of that event with
        // itself.
        const bool hasMark = event && std::popcount(formula.freeVariables) < 2;
        return cellData(
            {.text = qt(core::headOf(formula)),
             .style = formula.operands.empty() ? Cell::Plain : Cell::Bold,
             .tip = (inspection_.textOf(part) + '\n' + binding).trimmed(),
             .lead = number(part + 1),
             .aside = entry != nullptr && formula.op != core::Op::Data ? qt(entry->words) : "",
             .mark = hasMark ? inspection_.truthAt(part, *event) : Truth::None},
            role);
    }

private:
    const Browsing& browsing_;
    const Inspection& inspection_;
    std::vector<core::Part> parts_;
};

} // namespace

QWidget* makeFormulaTreePanel(const LiveCheck& live, const Browsing& browsing,
                              Inspection& inspection) {
    auto* panel = new QWidget;
    auto* tree = new TreeView("Formula tree");
    auto* model = new PartsModel(browsing, inspection, panel);
    auto* legend = new LineLabel("treeLegend", LineLabel::Tone::Muted);
    tree->setModel(model);
    tree->setRootIsDecorated(false);
    tree->setItemsExpandable(false);
    tree->setIndentation(panel->fontMetrics().height() * 2 / 3);
    stack(*panel, {tree, toolRow({legend})}, tree);

    const auto showWhyEmpty = [tree, &live, &inspection] {
        tree->emptyState().say(inspection.result() ? ""
                               : live.state() == LiveCheck::State::Empty
                                   ? "Type a formula to see how it is read."
                                   : "The formula has no result yet.");
    };
    QObject::connect(&live, &LiveCheck::changed, panel, showWhyEmpty);
    const auto showFormula = [=, &inspection] {
        constexpr std::size_t mostExpanded = 2000;
        const core::ResultPtr& result = inspection.result();
        showWhyEmpty();
        const bool isHuge = inspection.parts().size() > mostExpanded;
        tree->setItemsExpandable(isHuge);
        tree->setRootIsDecorated(isHuge);
        if (!isHuge)
            tree->expandAll();
        // Scrolling sideways keeps the deepest parts readable.
        const int depth = result ? static_cast<int>(result->tree->height) : 0;
        tree->header()->setMinimumSectionSize(depth * tree->indentation() +
                                              7 * panel->fontMetrics().height());
    };
    QObject::connect(&inspection, &Inspection::formulaChanged, panel, showFormula);
    QObject::connect(&inspection, &Inspection::pickChanged, panel, [=, &inspection] {
        tree->setCurrentIndex(model->indexOf(inspection.pickedPart()));
    });
    QObject::connect(&inspection, &Inspection::truthChanged, panel, [=, &inspection, &browsing] {
        const auto event = browsing.selectedEvent();
        if (!event || !inspection.result())
            return legend->say({});
        const core::EventLog& log = browsing.listing()->events();
        legend->say("Truth at event " + number(log.positionOf(*event)) + " of " +
                    qt(log.traceId(log.traceOf(*event))));
    });
    QObject::connect(&browsing, &Browsing::staleChanged, panel,
                     [=, &browsing] { setStale(*tree, browsing.isStale()); });
    QObject::connect(tree->selectionModel(), &QItemSelectionModel::currentChanged, panel,
                     [&inspection](const QModelIndex& index) {
                         if (index.isValid())
                             inspection.pick(index.internalId());
                     });
    showFormula();
    return panel;
}

} // namespace dltl::ui
