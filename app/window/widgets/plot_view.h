#pragma once

#include <QWidget>

#include "core/pages/listing.h"

namespace netloupe {

/// A line, or a band of ranges. Where points share a pixel, it shows their extremes.
class PlotView : public QWidget {
    Q_OBJECT

public:
    explicit PlotView(const QString& name);

    void setPlot(Plot plot);
    const Plot& plot() const { return plot_; }
    void setCurrent(std::optional<std::size_t> point);
    double xOf(std::size_t point) const;

signals:
    void pointChosen(std::size_t point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QRectF area() const;
    double yOf(double value) const;
    /// Of those within a few pixels, the one that stands out most.
    std::size_t pointNear(double x) const;
    void paintValues(QPainter& painter) const;
    void paintLabels(QPainter& painter) const;

    Plot plot_;
    double lowest_ = 0;
    double highest_ = 0;
    std::optional<std::size_t> current_;
    std::optional<std::size_t> hovered_;
};

}  // namespace netloupe
