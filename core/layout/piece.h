#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace netloupe {

/// Consecutive rows of a graph whose edges all go down one row. Repeated blocks give equal pieces.
struct Piece {
    struct Vertex {
        std::int32_t row = 0;
        /// With the space that it needs on both sides.
        std::int32_t width = 0;
        auto operator<=>(const Vertex&) const = default;
    };
    struct Edge {
        std::int32_t from = 0;
        std::int32_t to = 0;
        /// How much it matters that the edge is vertical.
        std::int32_t weight = 1;
        auto operator<=>(const Edge&) const = default;
    };

    /// That many first and last vertices stand for what enters and leaves the piece. They keep their order.
    std::int32_t topPorts = 0;
    std::int32_t bottomPorts = 0;
    /// Row by row.
    std::vector<Vertex> vertices;
    std::vector<Edge> edges;

    auto operator<=>(const Piece&) const = default;
};

/// The widest row times the edges, since each pass of dot's search for fewer crossings compares every edge with those
/// of a whole row.
inline constexpr std::size_t mostWorkForGraphviz = 250'000;

/// The x of each vertex's centre. Empty if the piece could not be laid out.
using Placement = std::vector<double>;

/// Lays out distinct pieces with Graphviz. It may throw to cancel the layout.
using PlacePieces = std::function<std::vector<Placement>(std::span<const Piece>)>;

}  // namespace netloupe
