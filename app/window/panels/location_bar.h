#pragma once

#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QToolButton;

namespace netloupe {

class Explorer;

/// Above the canvas: the way down to the graph on show, the list of all graphs, and what is traced or under way.
class LocationBar : public QWidget {
    Q_OBJECT

public:
    explicit LocationBar(Explorer& explorer, QWidget* parent = nullptr);

private:
    void showGraphs();
    void showNote();

    Explorer& explorer_;
    QWidget* crumbs_;
    QComboBox* graphs_;
    QLabel* note_;
    QToolButton* dismiss_;
    /// Only to tell whether the list is still that of the model.
    std::weak_ptr<const void> listed_;
    bool isSlow_ = false;
};

}  // namespace netloupe
