#include <cmath>

#include "core/diagram/card_shape.h"
#include "core/diagram/wrapping_columns.h"

namespace netloupe::wrapping {
namespace {

constexpr double widestEmptyStrip = 26;

/// A strip down the whole column that only curves cross.
struct EmptyStrip {
    double left = 0;
    double right = 0;
    /// With the strips to its left.
    double removed = 0;
};

/// From left to right. Of a frame, only its sides and its title count.
std::vector<std::pair<double, double>> occupiedSpans(const Scene& scene, const Column& column) {
    std::vector<std::pair<double, double>> spans;
    const bool down = scene.options.direction == Direction::Down;
    for (const Index index : column.boxes) {
        const Box& box = scene.boxes[index];
        const double titleEnd = box.rect.x + (down ? box.titleWidth : card::headerHeight + framePadding);
        spans.emplace_back(box.rect.x, box.kind == BoxKind::Frame ? titleEnd : box.rect.right());
        spans.emplace_back(box.rect.right(), box.rect.right());
    }
    for (const Index label : column.labels) {
        spans.emplace_back(scene.labels[label].rect.x, scene.labels[label].rect.right());
    }
    for (const Index index : column.paths) {
        const Path& path = scene.pathAt(index);
        spans.emplace_back(path.start().x, path.start().x);
        for (std::size_t i = 0; i < path.curveCount(); ++i) {
            spans.emplace_back(path.curve(i).end.x, path.curve(i).end.x);
        }
    }
    std::ranges::sort(spans);
    return spans;
}

std::vector<EmptyStrip> emptyStripsOf(const Scene& scene, const Column& column) {
    std::vector<EmptyStrip> strips;
    std::optional<double> reached;
    double removed = 0;
    for (const auto& [left, right] : occupiedSpans(scene, column)) {
        if (reached && left - *reached >= widestEmptyStrip + 1) {
            // Whole pixels, so that lines stay sharp.
            removed += std::floor(left - *reached - widestEmptyStrip);
            strips.push_back({*reached, left, removed});
        }
        reached = std::max(reached.value_or(right), right);
    }
    return strips;
}

double squeezedX(std::span<const EmptyStrip> strips, double x) {
    const auto next = std::ranges::upper_bound(strips, x, {}, &EmptyStrip::right);
    const double before = next == strips.begin() ? 0 : std::prev(next)->removed;
    if (next == strips.end() || x <= next->left) {
        return x - before;
    }
    return x - before - (next->removed - before) * (x - next->left) / (next->right - next->left);
}

}  // namespace

void squeeze(Scene& scene, const Column& column) {
    const std::vector<EmptyStrip> strips = emptyStripsOf(scene, column);
    const auto squeezeRect = [&](Rect& rect) {
        const double left = squeezedX(strips, rect.x);
        rect = {left, rect.y, squeezedX(strips, rect.right()) - left, rect.height};
    };
    std::ranges::for_each(column.boxes, [&](Index box) { squeezeRect(scene.boxes[box].rect); });
    std::ranges::for_each(column.labels, [&](Index label) { squeezeRect(scene.labels[label].rect); });
    for (const Index path : column.paths) {
        pathAt(scene, path).transform([&](Point point) { return Point{squeezedX(strips, point.x), point.y}; });
    }
}

}  // namespace netloupe::wrapping
