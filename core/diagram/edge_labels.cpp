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
    for (const std::size_t spot : {0, 1}) {
        for (Index index = 0; index < links.size(); ++index) {
            const Link& link = links[index];
            if (link.label.width == 0 || link.from == link.to || routes[index].connector != noIndex ||
                labelled.contains(link.net)) {
                continue;
            }
            if (const Rect rect = Rect::around(routes[index].labelSpots[spot], link.label); room.take(rect)) {
                labels.push_back({index, rect});
                labelled.insert(link.net);
            }
        }
    }
    return labels;
}

}  // namespace netloupe
