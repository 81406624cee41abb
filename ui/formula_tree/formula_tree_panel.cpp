#include "formula_tree/formula_tree_panel.h"

#include "formula_tree/parts_model.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QHeaderView>

namespace dltl::ui {

FormulaTreePanel::FormulaTreePanel(const LiveCheck& live, const Browsing& browsing,
                                   Inspection& inspection) {
    auto* tree = new TreeView("Formula tree");
    auto* model = new PartsModel(browsing, inspection, this);
    auto* legend = new LineLabel("treeLegend", LineLabel::Tone::Muted);
    tree->setModel(model);
    tree->setRootIsDecorated(false);
    tree->setItemsExpandable(false);
    tree->setIndentation(fontMetrics().height() * 2 / 3);
    stack(*this, {tree, toolRow({legend})}, tree);

    const auto showExcuse = [tree, &live, &inspection] {
        tree->emptyState().say(inspection.result() ? ""
                               : live.state() == LiveCheck::State::Empty
                                   ? "Type a formula to see how it is read."
                                   : "The formula has no result yet.");
    };
    connect(&live, &LiveCheck::changed, this, showExcuse);
    const auto showFormula = [=, this, &inspection] {
        constexpr std::size_t mostExpanded = 2000;
        const core::ResultPtr& result = inspection.result();
        showExcuse();
        const bool isHuge = inspection.parts().size() > mostExpanded;
        tree->setItemsExpandable(isHuge);
        tree->setRootIsDecorated(isHuge);
        if (!isHuge)
            tree->expandAll();
        // Scrolling sideways keeps the deepest parts readable.
        const int depth = result ? static_cast<int>(result->tree->height) : 0;
        tree->header()->setMinimumSectionSize(depth * tree->indentation() +
                                              7 * fontMetrics().height());
    };
    connect(&inspection, &Inspection::formulaChanged, this, showFormula);
    connect(&inspection, &Inspection::pickChanged, this,
            [=, &inspection] { tree->setCurrentIndex(model->indexOf(inspection.pickedPart())); });
    connect(&inspection, &Inspection::truthChanged, this, [=, &inspection, &browsing] {
        const auto event = browsing.selectedEvent();
        if (!event || !inspection.result())
            return legend->say({});
        const core::EventLog& log = browsing.listing()->events();
        legend->say("Truth at event " + number(log.positionOf(*event)) + " of " +
                    qt(log.traceId(log.traceOf(*event))));
    });
    connect(&browsing, &Browsing::staleChanged, this,
            [=, &browsing] { setStale(*tree, browsing.isStale()); });
    connect(tree->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [&inspection](const QModelIndex& index) {
                if (index.isValid())
                    inspection.pick(index.internalId());
            });
    showFormula();
}

} // namespace dltl::ui
