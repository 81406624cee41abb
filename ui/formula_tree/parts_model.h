// The sub-formulas of the result in view, with their truth at the selected event.
#pragma once

#include "state/inspection.h"

#include <QAbstractItemModel>

namespace dltl::ui {

/// An index's internal id is its part.
class PartsModel : public QAbstractItemModel {
public:
    PartsModel(const Browsing& browsing, const Inspection& inspection, QObject* parent);

    QModelIndex indexOf(std::size_t part) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    const Browsing& browsing_;
    const Inspection& inspection_;
    std::vector<core::Part> parts_;
};

} // namespace dltl::ui
