#include "app/render/rough_lines.h"

#include <cmath>
#include <cstring>

namespace netloupe {

RoughLines::RoughLines(QSize pixels, const QColor& color)
    : picture_(pixels.expandedTo({1, 1}), QImage::Format_Indexed8) {
    if (picture_.isNull()) {
        throw std::bad_alloc();
    }
    picture_.setColorTable({qRgba(0, 0, 0, 0), color.rgba()});
    picture_.fill(0);
}

void RoughLines::add(const Curve& curve) {
    // With this many lines, none strays much more than half a pixel from the curve.
    const Rect extent = curve.bounds();
    const int lines = 1 + static_cast<int>(std::sqrt(std::min({extent.width, extent.height, 1e4})) * 1.5);
    Point start = curve.start;
    for (int line = 1; line <= lines; ++line) {
        const Point end = curve.at(static_cast<double>(line) / lines);
        addLine(start, end);
        start = end;
    }
}

void RoughLines::addLine(Point start, Point end) {
    if (start.y > end.y) {
        std::swap(start, end);
    }
    const double width = picture_.width();
    const double height = picture_.height();
    if (end.y < 0 || start.y >= height) {
        return;
    }
    const double slope = end.y > start.y ? (end.x - start.x) / (end.y - start.y) : 0;
    const auto firstRow = static_cast<int>(std::max(start.y, 0.0));
    const auto lastRow = static_cast<int>(std::min(end.y, height - 1));
    const qsizetype stride = picture_.bytesPerLine();
    uchar* pixels = picture_.bits() + firstRow * stride;
    double entry = start.x + slope * (std::max(start.y, 0.0) - start.y);
    for (int row = firstRow; row <= lastRow; ++row, pixels += stride) {
        const double exit = row + 1 > end.y ? end.x : start.x + slope * (row + 1 - start.y);
        const double left = std::min(entry, exit);
        const double right = std::max(entry, exit);
        entry = exit;
        if (right < 0 || left >= width) {
            continue;
        }
        const auto first = static_cast<int>(std::max(left, 0.0));
        const auto last = static_cast<int>(std::min(right, width - 1));
        pixels[first] = 1;
        if (last > first) {
            std::memset(pixels + first, 1, last - first + 1);
        }
    }
}

}  // namespace netloupe
