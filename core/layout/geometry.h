#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace netloupe {

/// In pixels at 100% zoom, with y growing downwards.
struct Point {
    double x = 0;
    double y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }
    bool operator==(const Point&) const = default;
};

struct Size {
    double width = 0;
    double height = 0;

    bool operator==(const Size&) const = default;
};

struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    static Rect around(Point centre, Size size) {
        return {centre.x - size.width / 2, centre.y - size.height / 2, size.width, size.height};
    }
    double right() const { return x + width; }
    double bottom() const { return y + height; }
    Point corner() const { return {x, y}; }
    Point centre() const { return {x + width / 2, y + height / 2}; }
    Size size() const { return {width, height}; }
    Rect moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
    Rect grown(double by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
    Rect united(const Rect& other) const {
        const double left = std::min(x, other.x);
        const double top = std::min(y, other.y);
        return {left, top, std::max(right(), other.right()) - left, std::max(bottom(), other.bottom()) - top};
    }
    /// Touching counts, so that a rectangle without width can intersect another.
    bool intersects(const Rect& other) const {
        return x <= other.right() && other.x <= right() && y <= other.bottom() && other.y <= bottom();
    }
    bool contains(Point point) const { return intersects({point.x, point.y, 0, 0}); }
    bool operator==(const Rect&) const = default;
};

/// A cubic Bézier curve.
struct Curve {
    Point start;
    Point startControl;
    Point endControl;
    Point end;

    Point at(double share) const;
    std::array<Curve, 2> splitAt(double share) const;
    std::array<Curve, 2> halves() const { return splitAt(0.5); }
    Rect bounds() const;
    /// Exactly vertical or horizontal.
    bool isStraight() const;
};

/// Curves joined end to end.
class Path {
public:
    Path() = default;
    explicit Path(Point start) : points_{start} {}

    /// Extends the last curve if both run along the same vertical or horizontal line.
    void lineTo(Point end);
    void curveTo(Point startControl, Point endControl, Point end);
    /// Continues with `next`, which starts where this path ends.
    void append(const Path& next);
    void reverse() { std::ranges::reverse(points_); }
    template <class Map>
    void transform(Map map) {
        std::ranges::transform(points_, points_.begin(), map);
    }

    std::size_t curveCount() const { return points_.size() / 3; }
    Curve curve(std::size_t i) const {
        return {points_[3 * i], points_[3 * i + 1], points_[3 * i + 2], points_[3 * i + 3]};
    }
    Point start() const { return points_.front(); }
    Point end() const { return points_.back(); }
    Rect bounds() const;
    /// The parts above and below a height, of a path that only descends. One that has no curves is a point.
    std::array<Path, 2> splitAtHeight(double y) const;
    std::vector<Point> flattened() const;
    double distanceTo(Point point) const;
    bool operator==(const Path&) const = default;

private:
    std::vector<Point> points_;
};

}  // namespace netloupe
