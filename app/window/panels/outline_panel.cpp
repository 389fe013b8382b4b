#include "app/window/panels/outline_panel.h"

#include <QHeaderView>
#include <QPainter>
#include <algorithm>

#include "app/render/qt_types.h"
#include "app/window/navigation/explorer.h"
#include "core/text/display_text.h"

namespace netloupe {

class OutlineModel : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    /// Returns whether it is another one.
    bool setTree(const std::shared_ptr<const GroupTree>& tree) {
        if (tree == tree_) {
            return false;
        }
        beginResetModel();
        tree_ = tree;
        endResetModel();
        return true;
    }

    static GroupId groupAt(const QModelIndex& index) {
        return index.isValid() ? idAt<GroupId>(index.internalId()) : rootGroup;
    }

    QModelIndex indexFor(GroupId group) const {
        if (group == rootGroup) {
            return {};
        }
        const std::vector<GroupId>& siblings = (*tree_)[(*tree_)[group].parent].children;
        return createIndex(static_cast<int>(std::ranges::lower_bound(siblings, group) - siblings.begin()), 0,
                           indexOf(group));
    }

    QModelIndex index(int row, int column, const QModelIndex& parent) const override {
        return hasIndex(row, column, parent)
                   ? createIndex(row, column, indexOf((*tree_)[groupAt(parent)].children[row]))
                   : QModelIndex();
    }
    QModelIndex parent(const QModelIndex& child) const override {
        return child.isValid() ? indexFor((*tree_)[groupAt(child)].parent) : QModelIndex();
    }
    int rowCount(const QModelIndex& parent) const override {
        return tree_ && parent.column() <= 0 ? static_cast<int>((*tree_)[groupAt(parent)].children.size()) : 0;
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return 2; }

    QVariant data(const QModelIndex& index, int role) const override {
        if (index.column() == 1 && (role == Qt::TextAlignmentRole || role == Qt::ForegroundRole)) {
            return role == Qt::ForegroundRole ? QVariant(QPalette().placeholderText())
                                              : QVariant(Qt::AlignRight | Qt::AlignVCenter);
        }
        if (!index.isValid() || role != Qt::DisplayRole) {
            return {};
        }
        const Group& group = (*tree_)[groupAt(index)];
        return toQt(index.column() == 1 ? groupedDigits(group.memberCount) : shortened(group.title(), 80));
    }

private:
    std::shared_ptr<const GroupTree> tree_;
};

OutlinePanel::OutlinePanel(Explorer& explorer, QWidget* parent)
    : QTreeView(parent), explorer_(explorer), outline_(new OutlineModel(this)) {
    setAccessibleName(tr("Outline"));
    setModel(outline_);
    setFrameShape(QFrame::NoFrame);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setTextElideMode(Qt::ElideMiddle);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->resizeSection(1, 58);
    connect(&explorer, &Explorer::sceneChanged, this, [this] {
        const Scene& scene = *explorer_.scene();
        const bool isNew = outline_->setTree(scene.groups);
        for (std::size_t group = 1; isNew && group < std::min<std::size_t>(scene.open.size(), 200); ++group) {
            setExpanded(outline_->indexFor(idAt<GroupId>(group)), scene.open[group]);
        }
    });
    connect(&explorer, &Explorer::selectionChanged, this, &OutlinePanel::followSelection);
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated}) {
        connect(this, signal, this, [this](const QModelIndex& index) { explorer_.goTo(OutlineModel::groupAt(index)); });
    }
}

void OutlinePanel::followSelection() {
    setCurrentIndex(outline_->indexFor(explorer_.groupAtSelection()));
    scrollTo(currentIndex());
}

void OutlinePanel::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (outline_->rowCount({}) == 0) {
        QPainter painter(viewport());
        painter.setPen(palette().placeholderText().color());
        painter.drawText(viewport()->rect().adjusted(10, 4, -10, 0), Qt::TextWordWrap,
                         tr("Search names, types, shapes and attributes in all graphs. An outline appears here while "
                            "the graph is shown in groups."));
    }
}

}  // namespace netloupe
