#include "core/diagram/edge_labels.h"

#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace netloupe {
namespace {

/// The rectangles placed so far, by the cells of a grid that they touch.
class TakenRoom {
public:
    bool take(const Rect& rect) {
        bool free = true;
        forEachCell(rect, [&](const std::vector<Rect>& taken) {
            free = free && std::ranges::none_of(taken, [&](const Rect& other) { return other.intersects(rect); });
        });
        if (free) {
            forEachCell(rect, [&](std::vector<Rect>& taken) { taken.push_back(rect); });
        }
        return free;
    }

private:
    template <class Visit>
    void forEachCell(const Rect& rect, Visit visit) {
        const auto cell = [](double position) { return static_cast<std::int64_t>(std::floor(position / 256)); };
        for (std::int64_t row = cell(rect.y); row <= cell(rect.bottom()); ++row) {
            for (std::int64_t column = cell(rect.x); column <= cell(rect.right()); ++column) {
                visit(cells_[row * 1'000'003 + column]);
            }
        }
    }

    std::unordered_map<std::int64_t, std::vector<Rect>> cells_;
};

}  // namespace

std::vector<EdgeLabel> placeEdgeLabels(std::span<const Link> links, std::span<const Route> routes) {
    std::vector<EdgeLabel> labels;
    std::unordered_set<Index> labelled;
    TakenRoom room;
    // Straight links go first, and the middle of a link is best: elsewhere a label is near a box or a fork.
    for (const auto& [share, onlyStraight] : {std::pair(0.5, true), {0.5, false}, {0.8, false}, {0.2, false}}) {
        for (Index index = 0; index < links.size(); ++index) {
            const Link& link = links[index];
            const Route& route = routes[index];
            if (link.label.width == 0 || link.from == link.to || route.connector != noIndex ||
                (onlyStraight && !route.labelCurve.isStraight()) || labelled.contains(link.net)) {
                continue;
            }
            const Point centre = route.labelCurve.at(share);
            const Rect rect = Rect::around({std::round(centre.x), std::round(centre.y)}, link.label);
            // Off the middle, a label as long as the gap would reach into a box.
            const Rect gap = route.labelCurve.bounds();
            const bool flowsDown = route.labelCurve.startControl.x == route.labelCurve.start.x;
            const bool fits = flowsDown ? rect.y >= gap.y && rect.bottom() <= gap.bottom()
                                        : rect.x >= gap.x && rect.right() <= gap.right();
            if (fits && room.take(rect)) {
                labels.push_back({index, rect});
                labelled.insert(link.net);
            }
        }
    }
    return labels;
}

}  // namespace netloupe
