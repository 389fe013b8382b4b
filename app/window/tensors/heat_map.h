#pragma once

#include <QWidget>
#include <vector>

#include "core/tensor/outliers.h"

namespace netloupe {

/// Blue below zero and orange above it. Not-a-number and infinities are magenta.
class HeatMap : public QWidget {
    Q_OBJECT

public:
    /// It has at least so many pixels each way, so that no cell is lost.
    static constexpr int longestSide = 160;

    explicit HeatMap(QWidget* parent = nullptr);
    void setPlane(ShrunkPlane plane);
    const ShrunkPlane& plane() const { return plane_; }

signals:
    /// The element that the chosen spot shows.
    void elementChosen(std::int64_t row, std::int64_t column);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    ShrunkPlane plane_;
};

}  // namespace netloupe
