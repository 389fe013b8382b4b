#include "app/window/tensors/heat_map.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/render/theme.h"

namespace netloupe {
namespace {

QColor colorOfValue(double value, double largest, const QColor& zero) {
    if (!std::isfinite(value)) {
        return Qt::magenta;
    }
    if (value == 0) {
        return zero;
    }
    return mixed(zero, value < 0 ? 0x2166B8 : 0xD9661F, std::pow(std::abs(value) / largest, 0.5));
}

}  // namespace

HeatMap::HeatMap(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Heat map"));
    setMinimumSize(longestSide, longestSide);
    setCursor(Qt::CrossCursor);
}

void HeatMap::setPlane(ShrunkPlane plane) {
    plane_ = std::move(plane);
    update();
}

void HeatMap::paintEvent(QPaintEvent* /*event*/) {
    if (plane_.values.empty()) {
        return;
    }
    double largest = 0;
    for (const double value : plane_.values) {
        if (std::isfinite(value)) {
            largest = std::max(largest, std::abs(value));
        }
    }
    const auto columns = static_cast<int>(plane_.columns);
    QImage image(columns, static_cast<int>(plane_.values.size()) / columns, QImage::Format_RGB32);
    const QColor zero = palette().base().color();
    for (int i = 0; i < std::ssize(plane_.values); ++i) {
        image.setPixelColor(i % columns, i / columns, colorOfValue(plane_.values[i], largest, zero));
    }
    QPainter painter(this);
    painter.drawImage(rect(), image);
    painter.setPen(palette().mid().color());
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void HeatMap::mousePressEvent(QMouseEvent* event) {
    if (plane_.values.empty()) {
        return;
    }
    const auto cellAt = [](double share, std::int64_t cells) {
        return std::clamp(static_cast<std::int64_t>(share * static_cast<double>(cells)), std::int64_t{0}, cells - 1);
    };
    const std::int64_t row = cellAt(event->position().y() / height(), std::ssize(plane_.values) / plane_.columns);
    const auto& source = plane_.sources[row * plane_.columns + cellAt(event->position().x() / width(), plane_.columns)];
    emit elementChosen(source[0], source[1]);
}

}  // namespace netloupe
