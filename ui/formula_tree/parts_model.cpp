#include "formula_tree/parts_model.h"

#include "formula/glossary.h"
#include "state/workbench.h"
#include "widgets/cells.h"
#include "widgets/text.h"

#include <bit>

namespace dltl::ui {

PartsModel::PartsModel(Workbench& workbench, QObject* parent)
    : QAbstractItemModel(parent), workbench_(workbench) {
    connect(&workbench.inspection, &Inspection::formulaChanged, this, [this] {
        beginResetModel();
        checked_ = workbench_.inspection.checked();
        endResetModel();
    });
    connect(&workbench.inspection, &Inspection::truthChanged, this, [this] {
        for (const std::size_t part : workbench_.inspection.shownParts())
            emit dataChanged(indexOf(part), indexOf(part));
    });
}

QModelIndex PartsModel::indexOf(std::size_t part) const {
    if (!checked_)
        return {};
    const std::vector<std::size_t>& siblings =
        checked_->parts[checked_->parts[part].parent].children;
    const auto row = std::lower_bound(siblings.begin(), siblings.end(), part) - siblings.begin();
    return createIndex(static_cast<int>(row), 0, part);
}

QModelIndex PartsModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, 0,
                       parent.isValid() ? checked_->parts[parent.internalId()].children[row] : 0);
}

QModelIndex PartsModel::parent(const QModelIndex& child) const {
    return child.internalId() == 0 ? QModelIndex()
                                   : indexOf(checked_->parts[child.internalId()].parent);
}

int PartsModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return checked_ ? 1 : 0;
    return static_cast<int>(checked_->parts[parent.internalId()].children.size());
}

QVariant PartsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const std::size_t part = index.internalId();
    const core::Formula& formula = *checked_->parts[part].formula;
    const core::GlossaryEntry* entry = core::glossaryEntry(formula.op);
    const auto event = workbench_.browsing.selectedEvent();
    const QString binding = workbench_.inspection.bindingOf(part);
    // With all its variables on the selected event, a comparison would be of that event with
    // itself.
    const bool hasMark = event && std::popcount(formula.freeVariables) < 2;
    return cellData(
        {.text = qt(core::headOf(formula)),
         .style = formula.operands.empty() ? Cell::Plain : Cell::Bold,
         .tip = (textOfPart(*checked_, part) + '\n' + binding).trimmed(),
         .lead = number(part + 1),
         .aside = entry != nullptr && formula.op != core::Op::Data ? qt(entry->words) : "",
         .mark = hasMark ? workbench_.inspection.truthAt(part, *event) : Truth::Unknown},
        role);
}

QString textOfPart(const Checked& checked, std::size_t part) {
    constexpr std::size_t mostBytes = 2000;
    const core::Span span = checked.parts[part].formula->span;
    return qt(std::string_view(checked.result.text)
                  .substr(span.begin, std::min(span.end - span.begin, mostBytes)));
}

} // namespace dltl::ui
