#include "app/window/panels/outline_panel.h"

#include <QHeaderView>
#include <QPainter>
#include <algorithm>

#include "app/window/navigation/explorer.h"
#include "app/window/panels/outline_model.h"

namespace netloupe {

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
