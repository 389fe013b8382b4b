#pragma once

#include <QWidget>

#include "app/render/theme.h"

namespace netloupe {

class Histogram : public QWidget {
    Q_OBJECT

public:
    explicit Histogram(QWidget* parent = nullptr);
    void setCounts(std::vector<std::uint64_t> counts, double lowest, double highest);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    std::vector<std::uint64_t> counts_;
    double lowest_ = 0;
    double highest_ = 0;
};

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
