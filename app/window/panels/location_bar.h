#pragma once

#include <QTimer>
#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QToolButton;

namespace netloupe {

class Explorer;
class Highlighter;

/// Above the canvas: the way down to the graph on show, the list of all graphs, and what is traced or under way.
class LocationBar : public QWidget {
    Q_OBJECT

public:
    LocationBar(Explorer& explorer, Highlighter& highlighter);

private:
    bool isWorking() const;
    void followWork();
    void dismiss();
    void showGraphs();
    void showNote();

    Explorer& explorer_;
    Highlighter& highlighter_;
    QWidget* crumbs_;
    QComboBox* graphs_;
    QLabel* note_;
    QToolButton* dismiss_;
    /// Only to tell whether the list is still that of the model.
    std::weak_ptr<const void> listed_;
    /// Most layouts are done before a notice could be read.
    QTimer noticeDelay_;
    bool isSlow_ = false;
};

}  // namespace netloupe
