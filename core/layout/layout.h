#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "core/layout/buckets.h"
#include "core/layout/geometry.h"
#include "core/layout/piece.h"

namespace netloupe {

enum class Direction : std::uint8_t { Down, Right };

struct Link {
    Index from = 0;
    Index to = 0;
    /// Links that carry the same value from the same box have one net, and share their way as far as they can.
    Index net = 0;
    /// The room to leave for a label after the source.
    Size label;
    /// Where it must meet its boxes, from the middle of their sides. Links of one net agree on the first.
    std::optional<double> fromOffset;
    std::optional<double> toOffset;
    /// Its target's result has the same shape, as along a model's stream of activations, and unlike a mask's.
    bool keepsShape = false;
};

/// A tag that stands in for the far end of links that are too long to draw.
struct Connector {
    std::vector<Index> links;
    /// It hangs from the links' source, on `stem`. Otherwise it feeds their target, and their paths start at it.
    bool atSource = false;
    Rect rect;
    Path stem;
};

struct LayoutProblem {
    std::vector<Size> boxes;
    /// Empty, or for each box how many layers it stands for. They decide which path runs straight.
    std::vector<Index> layers;
    /// Empty, or for each box how far from its middle its own main path runs, if it is a frame.
    std::vector<double> axes;
    std::vector<Link> links;
    Direction direction = Direction::Down;
    /// The last boxes can be ports, without a size, which lie before and after all others, where links cross a frame.
    std::vector<Index> entryPorts;
    std::vector<Index> exitPorts;
    /// Called with a connector whose `links` and `atSource` are set. Without it, every link is drawn in full.
    std::function<Size(const Connector&)> measureConnector;
    /// Called between the steps. It may throw to cancel the layout.
    std::function<void()> checkCancelled = [] {};
};

struct Route {
    Path path;
    /// The connector at which the path starts, if it does not start at the link's source.
    Index connector = noIndex;
    /// Where a label can be centred: just after the source, or else just before the next row.
    std::array<Point, 2> labelSpots{};
};

/// Everything lies between the origin and `size`.
struct Layout {
    Size size;
    std::vector<Rect> boxes;
    std::vector<Route> routes;
    std::vector<Connector> connectors;
    /// Where a main path runs, across the flow.
    double axis = 0;
    /// Pieces that are in plain rows because Graphviz failed or would take too long.
    std::size_t fallbackPieces = 0;
};

/// docs/layout.md describes the steps. The same problem always gives the same layout.
Layout layOut(const LayoutProblem& problem, const PlacePieces& placePieces);

/// Applies `map` to every point of a route.
template <class Map>
void transformRoute(Route& route, Map map) {
    route.path.transform(map);
    std::ranges::transform(route.labelSpots, route.labelSpots.begin(), map);
}

}  // namespace netloupe
