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
    return mixed(zero, value < 0 ? 0x2166B8 : 0xD9661F, std::pow(std::abs(value) / largest, 0.7));
}

}  // namespace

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
    for (const double value : values_) {
        if (std::isfinite(value)) {
            largest = std::max(largest, std::abs(value));
        }
    }
    QImage image(columns_, static_cast<int>(values_.size()) / columns_, QImage::Format_RGB32);
    const QColor zero = palette().base().color();
    for (int i = 0; i < std::ssize(values_); ++i) {
        image.setPixelColor(i % columns_, i / columns_, colorOfValue(values_[i], largest, zero));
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
