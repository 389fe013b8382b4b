#include "core/layout/geometry.h"

#include <cmath>
#include <limits>

namespace netloupe {
namespace {

double distanceToLine(Point point, Point from, Point to) {
    const Point along = to - from;
    const Point offset = point - from;
    const double squaredLength = along.x * along.x + along.y * along.y;
    const double share = squaredLength > 0 ? (offset.x * along.x + offset.y * along.y) / squaredLength : 0;
    const Point rest = offset - along * std::clamp(share, 0.0, 1.0);
    return std::hypot(rest.x, rest.y);
}

}  // namespace

Point Curve::at(double share) const {
    const double rest = 1 - share;
    return start * (rest * rest * rest) + startControl * (3 * rest * rest * share) +
           endControl * (3 * rest * share * share) + end * (share * share * share);
}

std::array<Curve, 2> Curve::halves() const {
    const Point first = (start + startControl) * 0.5;
    const Point between = (startControl + endControl) * 0.5;
    const Point last = (endControl + end) * 0.5;
    return {Curve{start, first, (first + between) * 0.5, at(0.5)}, Curve{at(0.5), (between + last) * 0.5, last, end}};
}

Rect Curve::bounds() const {
    const auto [left, right] = std::minmax({start.x, startControl.x, endControl.x, end.x});
    const auto [top, bottom] = std::minmax({start.y, startControl.y, endControl.y, end.y});
    return {left, top, right - left, bottom - top};
}

bool Curve::isStraight() const {
    const Rect extent = bounds();
    return extent.width == 0 || extent.height == 0;
}

void Path::lineTo(Point end) {
    if (end == points_.back()) {
        return;
    }
    if (curveCount() > 0) {
        const Rect joined = curve(curveCount() - 1).bounds().united({end.x, end.y, 0, 0});
        if (joined.width == 0 || joined.height == 0) {
            points_.resize(points_.size() - 3);
        }
    }
    const Point start = points_.back();
    points_.insert(points_.end(), {start + (end - start) * (1.0 / 3), start + (end - start) * (2.0 / 3), end});
}

void Path::curveTo(Point startControl, Point endControl, Point end) {
    if (Curve{points_.back(), startControl, endControl, end}.isStraight()) {
        lineTo(end);
    } else {
        points_.insert(points_.end(), {startControl, endControl, end});
    }
}

void Path::append(const Path& next) {
    for (std::size_t i = 0; i < next.curveCount(); ++i) {
        const Curve part = next.curve(i);
        curveTo(part.startControl, part.endControl, part.end);
    }
}

Rect Path::bounds() const {
    Rect extent{start().x, start().y, 0, 0};
    for (std::size_t i = 0; i < curveCount(); ++i) {
        extent = extent.united(curve(i).bounds());
    }
    return extent;
}

std::vector<Point> Path::flattened() const {
    std::vector<Point> points{start()};
    for (std::size_t i = 0; i < curveCount(); ++i) {
        const Curve part = curve(i);
        const int steps = part.isStraight() ? 1 : 12;
        for (int step = 1; step < steps; ++step) {
            points.push_back(part.at(static_cast<double>(step) / steps));
        }
        points.push_back(part.end);
    }
    return points;
}

double Path::distanceTo(Point point) const {
    const std::vector<Point> points = flattened();
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < points.size(); ++i) {
        nearest = std::min(nearest, distanceToLine(point, points[i - 1], points[i]));
    }
    return nearest;
}

}  // namespace netloupe
