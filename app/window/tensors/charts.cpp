#include "app/window/tensors/charts.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

namespace netloupe {

Histogram::Histogram(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Histogram"));
    setMinimumHeight(60);
    setMouseTracking(true);
}

void Histogram::setCounts(std::vector<std::uint64_t> counts, double lowest, double highest) {
    counts_ = std::move(counts);
    lowest_ = lowest;
    highest_ = highest;
    update();
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
    if (counts_.empty()) {
        return;
    }
    QPainter painter(this);
    const double floor = height() - fontMetrics().height() - 2;
    const double barWidth = width() / static_cast<double>(counts_.size());
    const auto tallest = static_cast<double>(std::ranges::max(counts_));
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
        // A single outlier still shows.
        const double barHeight =
            counts_[bin] == 0 ? 0 : std::max(static_cast<double>(counts_[bin]) / tallest * floor, 2.0);
        painter.fillRect(QRectF(static_cast<double>(bin) * barWidth, floor - barHeight, barWidth - 1, barHeight),
                         palette().link());
    }
    painter.setPen(palette().placeholderText().color());
    painter.drawLine(QLineF(0, floor, width(), floor));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, QString::number(lowest_, 'g', 4));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, QString::number(highest_, 'g', 4));
}

void Histogram::mouseMoveEvent(QMouseEvent* event) {
    const auto bins = static_cast<double>(counts_.size());
    if (const double bin = std::floor(event->position().x() / width() * bins); bin >= 0 && bin < bins) {
        setToolTip(tr("%L1 from %2 to %3")
                       .arg(counts_[static_cast<std::size_t>(bin)])
                       .arg(std::lerp(lowest_, highest_, bin / bins))
                       .arg(std::lerp(lowest_, highest_, (bin + 1) / bins)));
    }
}

HeatMap::HeatMap(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Heat map"));
    setMinimumHeight(60);
    setCursor(Qt::CrossCursor);
}

void HeatMap::setValues(std::vector<double> values, int columns) {
    values_ = std::move(values);
    columns_ = columns;
    update();
}

void HeatMap::paintEvent(QPaintEvent* /*event*/) {
    if (values_.empty()) {
        return;
    }
    double largest = 0;
    std::ranges::for_each(
        values_, [&](double value) { largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest; });
    QImage image(columns_, static_cast<int>(values_.size()) / columns_, QImage::Format_RGB32);
    const QColor zero = palette().base().color();
    for (int i = 0; i < std::ssize(values_); ++i) {
        const double value = values_[i];
        image.setPixelColor(i % columns_, i / columns_,
                            !std::isfinite(value) ? QColor(Qt::magenta)
                                                  : mixed(zero, value < 0 ? 0x2166B8 : 0xD9661F,
                                                          value == 0 ? 0 : std::pow(std::abs(value) / largest, 0.7)));
    }
    QPainter painter(this);
    painter.drawImage(rect(), image);
    painter.setPen(palette().mid().color());
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void HeatMap::mousePressEvent(QMouseEvent* event) {
    emit pointChosen(event->position().y() / height(), event->position().x() / width());
}

}  // namespace netloupe
