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

double shareAtHeight(const Curve& curve, double y) {
    double low = 0;
    double high = 1;
    for (int step = 0; step < 40; ++step) {
        const double middle = (low + high) / 2;
        (curve.at(middle).y < y ? low : high) = middle;
    }
    return high;
}

}  // namespace

Point Curve::at(double share) const {
    const double rest = 1 - share;
    return start * (rest * rest * rest) + startControl * (3 * rest * rest * share) +
           endControl * (3 * rest * share * share) + end * (share * share * share);
}

std::array<Curve, 2> Curve::splitAt(double share) const {
    const auto between = [&](Point from, Point to) { return from + (to - from) * share; };
    const Point first = between(start, startControl);
    const Point middle = between(startControl, endControl);
    const Point last = between(endControl, end);
    const Point before = between(first, middle);
    const Point after = between(middle, last);
    const Point joint = between(before, after);
    return {Curve{start, first, before, joint}, Curve{joint, after, last, end}};
}

Rect Curve::bounds() const {
    // Unlike std::minmax, these need no branches, and a frame asks for tens of thousands.
    const double left = std::min(std::min(start.x, startControl.x), std::min(endControl.x, end.x));
    const double right = std::max(std::max(start.x, startControl.x), std::max(endControl.x, end.x));
    const double top = std::min(std::min(start.y, startControl.y), std::min(endControl.y, end.y));
    const double bottom = std::max(std::max(start.y, startControl.y), std::max(endControl.y, end.y));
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

std::array<Path, 2> Path::splitAtHeight(double y) const {
    const auto add = [](Path& path, const Curve& part) { path.curveTo(part.startControl, part.endControl, part.end); };
    Path above(start());
    std::size_t next = 0;
    for (; next < curveCount() && curve(next).end.y <= y; ++next) {
        add(above, curve(next));
    }
    Path below(above.end());
    if (next < curveCount() && curve(next).start.y < y) {
        const std::array<Curve, 2> parts = curve(next).splitAt(shareAtHeight(curve(next), y));
        add(above, parts[0]);
        below = Path(above.end());
        add(below, parts[1]);
        ++next;
    }
    for (; next < curveCount(); ++next) {
        add(below, curve(next));
    }
    return {above, below};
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
