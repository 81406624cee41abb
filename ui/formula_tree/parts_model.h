// The sub-formulas of the result in view, with their truth at the selected event.
#pragma once

#include "state/live_check.h"

#include <QAbstractItemModel>

namespace dltl::ui {

class Workbench;

/// An index's internal id is its part.
class PartsModel : public QAbstractItemModel {
public:
    PartsModel(Workbench& workbench, QObject* parent);

    QModelIndex indexOf(std::size_t part) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    Workbench& workbench_;
    CheckedPtr checked_;
};

/// The sub-formula's own text, as it was typed.
QString textOfPart(const Checked& checked, std::size_t part);

} // namespace dltl::ui
