#pragma once

#include <QColor>
#include <QImage>

#include "core/layout/geometry.h"

namespace netloupe {

/// Lines of one colour and one pixel's width, without smoothing. A tangle of thousands is mostly level stretches, which
/// are filled here many times sooner than a painter draws them.
class RoughLines {
public:
    RoughLines(QSize pixels, const QColor& color) : pixels_(pixels), color_(color) {}

    const QColor& color() const { return color_; }
    /// In pixels.
    void add(const Curve& curve) { curves_.push_back(curve); }
    /// Transparent where there is no line.
    QImage draw() const;

private:
    QSize pixels_;
    QColor color_;
    std::vector<Curve> curves_;
};

}  // namespace netloupe
