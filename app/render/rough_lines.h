#pragma once

#include <QColor>
#include <QImage>

#include "core/layout/geometry.h"

namespace netloupe {

/// Lines of one colour and one pixel's width, without smoothing. A tangle of thousands is mostly level stretches, which
/// are filled here many times sooner than a painter draws them.
class RoughLines {
public:
    RoughLines(QSize pixels, const QColor& color);

    /// In pixels. What lies outside the picture is left out.
    void add(const Curve& curve);

    QColor color() const { return QColor::fromRgba(picture_.color(1)); }
    /// Transparent between the lines.
    const QImage& picture() const { return picture_; }

private:
    void addLine(Point start, Point end);

    QImage picture_;
};

}  // namespace netloupe
