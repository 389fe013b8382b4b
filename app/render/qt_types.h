#pragma once

#include <QRectF>
#include <QString>
#include <string_view>

#include "core/layout/geometry.h"

namespace netloupe {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QPointF toQt(Point point) {
    return {point.x, point.y};
}

inline QRectF toQt(const Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

inline Point fromQt(QPointF point) {
    return {point.x(), point.y()};
}

}  // namespace netloupe
