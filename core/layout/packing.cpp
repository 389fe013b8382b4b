#include "core/layout/packing.h"

#include <cmath>
#include <optional>

namespace netloupe::layout {

Size packParts(const RankedGraph& graph, Drawing& drawing) {
    // Boxes without any link are a list, which is read in lines.
    const bool isList = graph.links.empty();
    const double spacing = isList ? 16 : 48;
    const auto partOf = [&](Index box) {
        return std::ranges::upper_bound(graph.partStarts, graph.rankOf(box)) - graph.partStarts.begin() - 1;
    };
    std::vector<std::optional<Rect>> extents(graph.partCount());
    const auto include = [&](Index box, const Rect& rect) {
        std::optional<Rect>& extent = extents[partOf(box)];
        extent = extent.value_or(rect).united(rect);
    };
    for (Index box = 0; box < graph.boxes.size(); ++box) {
        include(box, drawing.boxes[box]);
    }
    for (Index link = 0; link < graph.links.size(); ++link) {
        const RankedLink& ranked = graph.links[link];
        if (ranked.way != Way::Cut) {
            include(ranked.from, drawing.routes[link].path.bounds());
        }
        if (ranked.way == Way::Near && ranked.label.width > 0) {
            include(ranked.from, Rect::around(drawing.routes[link].labelSpots[0], ranked.label));
        }
    }

    double area = 0;
    double tallest = 0;
    for (const std::optional<Rect>& extent : extents) {
        area += (extent->width + spacing) * (extent->height + spacing);
        tallest = std::max(tallest, extent->height);
    }
    const double shelfWidth = std::max({1.4 * std::sqrt(area), tallest, isList ? 560.0 : 800.0});
    std::vector<Point> shifts;
    Point next;
    Size whole;
    for (const std::optional<Rect>& extent : extents) {
        if (next.x > 0 && next.x + (isList ? extent->width : 0) > shelfWidth) {
            next = {0, whole.height + spacing};
        }
        shifts.push_back({std::ceil(next.x - extent->x), std::ceil(next.y - extent->y)});
        const Rect placed = extent->moved(shifts.back());
        whole = {std::max(whole.width, placed.right()), std::max(whole.height, placed.bottom())};
        next.x = placed.right() + spacing;
    }

    for (Index box = 0; box < graph.boxes.size(); ++box) {
        drawing.boxes[box] = drawing.boxes[box].moved(shifts[partOf(box)]);
    }
    for (Index link = 0; link < graph.links.size(); ++link) {
        const Point shift = shifts[partOf(graph.links[link].from)];
        transformRoute(drawing.routes[link], [&](Point point) { return point + shift; });
    }
    return whole;
}

}  // namespace netloupe::layout
