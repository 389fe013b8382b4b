#pragma once

#include <QAbstractItemModel>
#include <memory>

#include "core/groups/group_tree.h"

namespace netloupe {

/// A tree of groups as rows, each with a title and a count of members.
class OutlineModel : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    /// Returns whether it is another one.
    bool setTree(const std::shared_ptr<const GroupTree>& tree);

    static GroupId groupAt(const QModelIndex& index);
    QModelIndex indexFor(GroupId group) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return 2; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    std::shared_ptr<const GroupTree> tree_;
};

}  // namespace netloupe
