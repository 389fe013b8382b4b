#pragma once

#include <QWidget>
#include <vector>

namespace netloupe {

/// Blue below zero and orange above it. Not-a-number and infinities are magenta.
class HeatMap : public QWidget {
    Q_OBJECT

public:
    explicit HeatMap(QWidget* parent = nullptr);
    /// Row by row.
    void setValues(std::vector<double> values, int columns);

signals:
    /// As shares of the height and the width.
    void pointChosen(double down, double across);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    std::vector<double> values_;
    int columns_ = 1;
};

}  // namespace netloupe
