#include "app/window/panels/outline_model.h"

#include <QPalette>
#include <algorithm>

#include "app/render/qt_types.h"
#include "core/text/display_text.h"

namespace netloupe {

bool OutlineModel::setTree(const std::shared_ptr<const GroupTree>& tree) {
    if (tree == tree_) {
        return false;
    }
    beginResetModel();
    tree_ = tree;
    endResetModel();
    return true;
}

GroupId OutlineModel::groupAt(const QModelIndex& index) {
    return index.isValid() ? idAt<GroupId>(index.internalId()) : rootGroup;
}

QModelIndex OutlineModel::indexFor(GroupId group) const {
    if (group == rootGroup) {
        return {};
    }
    const std::vector<GroupId>& siblings = (*tree_)[(*tree_)[group].parent].children;
    const auto row = std::ranges::lower_bound(siblings, group) - siblings.begin();
    return createIndex(static_cast<int>(row), 0, indexOf(group));
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    return createIndex(row, column, indexOf((*tree_)[groupAt(parent)].children[row]));
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const {
    return child.isValid() ? indexFor((*tree_)[groupAt(child)].parent) : QModelIndex();
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    return tree_ && parent.column() <= 0 ? static_cast<int>((*tree_)[groupAt(parent)].children.size()) : 0;
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    const bool isCount = index.column() == 1;
    if (isCount && role == Qt::TextAlignmentRole) {
        return QVariant(Qt::AlignRight | Qt::AlignVCenter);
    }
    if (isCount && role == Qt::ForegroundRole) {
        return QPalette().placeholderText();
    }
    if (!index.isValid() || role != Qt::DisplayRole) {
        return {};
    }
    const Group& group = (*tree_)[groupAt(index)];
    return toQt(isCount ? groupedDigits(tree_->isOverLayers ? group.unitCount : group.memberCount)
                        : shortened(group.title(), 80));
}

}  // namespace netloupe
