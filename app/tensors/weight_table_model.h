#pragma once

#include <QAbstractTableModel>

#include "core/analysis/weight_list.h"

namespace netloupe {

/// Sorts and filters by itself: a proxy would make a text of every cell for each comparison.
class WeightTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Dtype, Shape, Elements, Bytes, Min, Max, Mean, Deviation, Zeros, Flags, ColumnCount };
    using QAbstractTableModel::QAbstractTableModel;

    void setWeights(std::vector<WeightEntry> weights);
    /// All words must match: a part of the name, dtype, shape or flags, or a comparison such as "max>5".
    void setFilter(const QString& filter);
    const std::vector<WeightEntry>& allWeights() const { return weights_; }
    const WeightEntry& weightAt(int row) const { return weights_[rows_[row]]; }
    /// Those that pass the filter, in the order shown.
    std::vector<WeightEntry> shownWeights() const;

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void chooseRows();

    std::vector<WeightEntry> weights_;
    std::vector<std::size_t> rows_;
    QString filter_;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

/// With exact numbers. Names that a spreadsheet would take for formulas get an apostrophe.
std::string weightsAsCsv(std::span<const WeightEntry> weights);

}  // namespace netloupe
