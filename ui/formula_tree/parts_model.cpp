#include "formula_tree/parts_model.h"

#include "formula/glossary.h"
#include "widgets/cells.h"
#include "widgets/text.h"

#include <bit>

namespace dltl::ui {

PartsModel::PartsModel(const Browsing& browsing, const Inspection& inspection, QObject* parent)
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

QModelIndex PartsModel::indexOf(std::size_t part) const {
    if (parts_.empty())
        return {};
    const std::vector<std::size_t>& siblings = parts_[parts_[part].parent].children;
    const auto row = std::ranges::lower_bound(siblings, part) - siblings.begin();
    return createIndex(static_cast<int>(row), 0, part);
}

QModelIndex PartsModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, 0, parent.isValid() ? parts_[parent.internalId()].children[row] : 0);
}

QModelIndex PartsModel::parent(const QModelIndex& child) const {
    return child.internalId() == 0 ? QModelIndex() : indexOf(parts_[child.internalId()].parent);
}

int PartsModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return parts_.empty() ? 0 : 1;
    return static_cast<int>(parts_[parent.internalId()].children.size());
}

QVariant PartsModel::data(const QModelIndex& index, int role) const {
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
         .mark = hasMark ? inspection_.truthAt(part, *event) : Truth::Unknown},
        role);
}

} // namespace dltl::ui
