#pragma once

#include <limits>

#include "core/diagram/scene.h"

/// The steps of wrapping a scene. They all see it flowing down: one that flows right is mirrored first.
namespace netloupe::wrapping {

inline constexpr double framePadding = 14;
/// Between the lower ends of nested frames that continue in the next column.
inline constexpr double frameStep = 6;
inline constexpr double tagHeight = 20;
/// The least length of the curve between a tag and its column.
inline constexpr double tagBend = 18;

/// From left to right. It starts out empty.
struct Extent {
    double left = std::numeric_limits<double>::infinity();
    double right = -std::numeric_limits<double>::infinity();

    void add(const Rect& rect) {
        left = std::min(left, rect.x);
        right = std::max(right, rect.right());
    }
    bool isEmpty() const { return left > right; }
};

/// What lies between two cuts. It keeps the coordinates of the long scene until the last step.
struct Column {
    double top = 0;
    double bottom = 0;
    /// Further out by the room that continued frames need.
    double head = 0;
    double foot = 0;
    /// With the frames.
    std::vector<Index> boxes;
    std::vector<Index> labels;
    /// As Scene::pathAt counts them.
    std::vector<Index> paths;
};

/// Where a path was cut off at the head or foot of a column.
struct LooseEnd {
    Index column = 0;
    bool isAtHead = false;
    Index edge = 0;
    Index path = 0;
};

inline Index columnAt(std::span<const Column> columns, double y) {
    const auto after = std::ranges::upper_bound(columns.subspan(1), y, {}, &Column::top);
    return static_cast<Index>(after - columns.begin()) - 1;
}

inline Path& pathAt(Scene& scene, Index path) {
    return path < scene.edges.size() ? scene.edges[path].path : scene.stems[path - scene.edges.size()].path;
}

/// Cuts only where no card, label or title is in the way. The columns are still empty.
std::vector<Column> chooseColumns(const Scene& scene, double widthPerHeight);

/// Adds the frames to their columns. One that is cut gets a part in each, as wide as what it holds there.
void continueFrames(Scene& scene, std::span<Column> columns, const TextMetrics& metrics);

/// Takes out the room that the column's edges kept for boxes which are now in other columns.
void squeeze(Scene& scene, const Column& column);

/// Leads the loose ends to tags. All ends of one value have the same letter.
void addTags(Scene& scene, std::span<Column> columns, std::vector<LooseEnd> ends, const TextMetrics& metrics);

}  // namespace netloupe::wrapping
