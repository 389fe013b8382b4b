#include "app/render/rough_lines.h"

#include <cmath>
#include <cstring>

#include "core/model/parallel.h"

namespace netloupe {
namespace {

/// The rows of a picture that one thread draws.
struct Band {
    uchar* pixels = nullptr;
    qsizetype stride = 0;
    double width = 0;
    double top = 0;
    double bottom = 0;

    void drawCurve(const Curve& curve) const;
    void drawLine(Point start, Point end) const;
};

void Band::drawCurve(const Curve& curve) const {
    const Rect extent = curve.bounds();
    if (extent.bottom() < top || extent.y >= bottom) {
        return;
    }
    // With this many lines, none strays much more than half a pixel from the curve.
    const int lines = 1 + static_cast<int>(std::sqrt(std::min({extent.width, extent.height, 1e4})) * 1.5);
    Point start = curve.start;
    for (int line = 1; line <= lines; ++line) {
        const Point end = curve.at(static_cast<double>(line) / lines);
        drawLine(start, end);
        start = end;
    }
}

void Band::drawLine(Point start, Point end) const {
    if (start.y > end.y) {
        std::swap(start, end);
    }
    if (end.y < top || start.y >= bottom) {
        return;
    }
    const double slope = end.y > start.y ? (end.x - start.x) / (end.y - start.y) : 0;
    const auto firstRow = static_cast<int>(std::max(start.y, top));
    const auto lastRow = static_cast<int>(std::min(end.y, bottom - 1));
    uchar* line = pixels + firstRow * stride;
    // Most lines are steep, and need one pixel in each row.
    const bool isSteep = end.y > start.y && std::abs(slope) <= 1;
    if (isSteep && std::min(start.x, end.x) >= 2 && std::max(start.x, end.x) < width - 2) {
        double x = start.x + slope * (firstRow + 0.5 - start.y);
        for (int row = firstRow; row <= lastRow; ++row, line += stride) {
            line[static_cast<int>(x)] = 1;
            x += slope;
        }
        return;
    }
    double entry = start.x + slope * (std::max(start.y, top) - start.y);
    for (int row = firstRow; row <= lastRow; ++row, line += stride) {
        const double exit = row + 1 > end.y ? end.x : start.x + slope * (row + 1 - start.y);
        const double left = std::min(entry, exit);
        const double right = std::max(entry, exit);
        entry = exit;
        if (right >= 0 && left < width) {
            const auto first = static_cast<int>(std::max(left, 0.0));
            const auto last = static_cast<int>(std::min(right, width - 1));
            std::memset(line + first, 1, last - first + 1);
        }
    }
}

}  // namespace

QImage RoughLines::draw() const {
    QImage picture(pixels_.expandedTo({1, 1}), QImage::Format_Indexed8);
    if (picture.isNull()) {
        throw std::bad_alloc();
    }
    picture.setColorTable({qRgba(0, 0, 0, 0), color_.rgba()});
    picture.fill(0);
    uchar* const pixels = picture.bits();
    constexpr std::size_t mostBands = 4;
    const std::size_t bands = std::min(threadCount(), mostBands);
    const auto topOf = [&](std::size_t band) {
        return std::floor(picture.height() * static_cast<double>(band) / static_cast<double>(bands));
    };
    runOnThreads(bands, [&](std::size_t index) {
        const Band band{pixels, picture.bytesPerLine(), 1.0 * picture.width(), topOf(index), topOf(index + 1)};
        for (const Curve& curve : curves_) {
            band.drawCurve(curve);
        }
    });
    return picture;
}

}  // namespace netloupe
