#pragma once

#include <QAbstractListModel>
#include <QStyledItemDelegate>

#include "core/analysis/search.h"

namespace netloupe {

/// Nodes and values, each with its name, and below that what and where it is.
class SearchResults : public QAbstractListModel {
public:
    static constexpr int detailRole = Qt::UserRole;
    using QAbstractListModel::QAbstractListModel;

    void setPlaces(ModelPtr model, ShapesPtr shapes, std::vector<SearchHit> places);
    const Place& placeAt(int row) const { return places_[row]; }
    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : shown_; }
    QVariant data(const QModelIndex& index, int role) const override;
    /// A list view visits every row that it is told of, which for 100,000 takes longer than the search.
    bool canFetchMore(const QModelIndex& parent) const override {
        return !parent.isValid() && shown_ < std::ssize(places_);
    }
    void fetchMore(const QModelIndex& parent) override;

private:
    ModelPtr model_;
    ShapesPtr shapes_;
    std::vector<SearchHit> places_;
    int shown_ = 0;
};

class SearchResultDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

}  // namespace netloupe
