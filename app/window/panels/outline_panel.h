#pragma once

#include <QTreeView>

namespace netloupe {

class Explorer;
class OutlineModel;

/// The groups of the graph as a tree, which follows the selection.
class OutlinePanel : public QTreeView {
    Q_OBJECT

public:
    explicit OutlinePanel(Explorer& explorer, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void followSelection();

    Explorer& explorer_;
    OutlineModel* outline_;
};

}  // namespace netloupe
