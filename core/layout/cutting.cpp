#include "core/layout/cutting.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace netloupe::layout {
namespace {

constexpr std::size_t leastBoxes = 12;
constexpr std::size_t usualBoxes = 320;
constexpr std::size_t mostBoxes = 600;
constexpr std::size_t narrowSeam = 8;
constexpr std::size_t narrowRow = 20;
/// The time that dot takes to straighten long links grows with the square of their parts.
constexpr std::size_t fewEdges = 300;
constexpr std::size_t usualEdgesForEachBox = 6;
constexpr std::int32_t portWidth = 14;

class Cutter {
public:
    Cutter(const Rows& rows, Index rankCount)
        : rows_(rows),
          rankCount_(rankCount),
          vertices_(rankCount, countOf(rows.vertices), [&](Index vertex) { return rows.vertices[vertex].rank; }),
          leaving_(rankCount, countOf(rows.segments),
                   [&](Index segment) { return rows.vertices[rows.segments[segment].from].rank; }),
          local_(rows.vertices.size()),
          departing_(rows.vertices.size()),
          arriving_(rows.vertices.size()) {
        for (const Rows::Segment& segment : rows.segments) {
            ++departing_[segment.from];
            ++arriving_[segment.to];
        }
        const auto order = [&](Index vertex) { return std::pair(rows.vertices[vertex].order, vertex); };
        for (Index rank = 0; rank < rankCount; ++rank) {
            std::ranges::sort(vertices_[rank], {}, order);
            std::ranges::sort(leaving_[rank], {}, [&](Index index) {
                const Rows::Segment& segment = rows.segments[index];
                return std::tuple(order(segment.from), segment.net, order(segment.to));
            });
        }
    }

    Cutting run() {
        Cutting cutting;
        std::map<Piece, Index> known;
        for (Index first = 0; first < rankCount_;) {
            if (vertices_[first].empty()) {
                ++first;
                continue;
            }
            const Index last = lastRankOfPiece(first);
            Cut& cut = cutting.cuts.emplace_back();
            const auto entry = known.try_emplace(describe(first, last, cut.vertices), countOf(known));
            if (entry.second) {
                cutting.pieces.push_back(entry.first->first);
            }
            cut.piece = entry.first->second;
            first = last + 1;
        }
        return cutting;
    }

private:
    /// Calls `visit` with each segment below `rank` and the position of its net among those that pass there.
    template <class Visit>
    std::int32_t forEachInSeam(Index rank, Visit visit) const {
        std::int32_t nets = 0;
        Index previous = noIndex;
        for (const Index index : leaving_[rank]) {
            const Rows::Segment& segment = rows_.segments[index];
            nets += segment.net != previous ? 1 : 0;
            previous = segment.net;
            visit(segment, nets - 1);
        }
        return nets;
    }

    Index lastRankOfPiece(Index first) const {
        std::size_t boxes = 0;
        std::size_t narrowest = SIZE_MAX;
        Index best = first;
        std::size_t widest = first == 0 ? 0 : leaving_[first - 1].size();
        std::size_t edges = widest;
        for (Index rank = first; rank < rankCount_; ++rank) {
            widest = std::max(widest, vertices_[rank].size());
            edges += leaving_[rank].size();
            const bool isMostlyLongLinks =
                widest > narrowRow && edges > std::max(fewEdges, usualEdgesForEachBox * boxes);
            if (rank > first && (widest * edges > mostWorkForGraphviz || isMostlyLongLinks)) {
                return narrowest == SIZE_MAX ? rank - 1 : best;
            }
            boxes += std::ranges::count_if(vertices_[rank], [&](Index vertex) { return !rows_.isWaypoint(vertex); });
            const auto nets = static_cast<std::size_t>(forEachInSeam(rank, [](const auto&, std::int32_t) {}));
            if (nets == 0 || (nets == 1 && boxes >= leastBoxes)) {
                return rank;
            }
            if (boxes >= leastBoxes && nets <= narrowest) {
                narrowest = nets;
                best = rank;
            }
            if (boxes >= (narrowest <= narrowSeam ? usualBoxes : mostBoxes)) {
                break;
            }
        }
        return best;
    }

    /// The main path is kept straight first. Then come long edges, since a bend in one is the most visible.
    std::int32_t weightOf(const Rows::Segment& segment) const {
        constexpr std::int32_t onMainPath = 200;
        constexpr std::int32_t withinLongEdge = 8;
        constexpr std::int32_t withinChain = 5;
        constexpr std::int32_t betweenBoxes = 2;
        constexpr std::int32_t atEndOfLongEdge = 1;
        if (rows_.vertices[segment.from].isMain && rows_.vertices[segment.to].isMain) {
            return onMainPath;
        }
        const bool fromWaypoint = rows_.isWaypoint(segment.from);
        const bool toWaypoint = rows_.isWaypoint(segment.to);
        if (fromWaypoint && toWaypoint) {
            return withinLongEdge;
        }
        // A branch bends where it forks or joins, and not in steps on the way.
        if (departing_[segment.from] == 1 && arriving_[segment.to] == 1) {
            return withinChain;
        }
        return fromWaypoint || toWaypoint ? atEndOfLongEdge : betweenBoxes;
    }

    Piece describe(Index first, Index last, std::vector<Index>& members) {
        Piece piece;
        const auto ignore = [](const auto&, std::int32_t) {};
        piece.topPorts = first == 0 ? 0 : forEachInSeam(first - 1, ignore);
        piece.bottomPorts = forEachInSeam(last, ignore);
        piece.vertices.assign(piece.topPorts, {0, portWidth});
        std::int32_t row = piece.topPorts > 0 ? 1 : 0;
        for (Index rank = first; rank <= last; ++rank, ++row) {
            for (const Index vertex : vertices_[rank]) {
                local_[vertex] = static_cast<std::int32_t>(piece.vertices.size());
                piece.vertices.push_back({row, static_cast<std::int32_t>(std::ceil(rows_.vertices[vertex].width))});
                members.push_back(vertex);
            }
        }
        const auto firstBottomPort = static_cast<std::int32_t>(piece.vertices.size());
        piece.vertices.insert(piece.vertices.end(), piece.bottomPorts, {row, portWidth});

        for (Index rank = piece.topPorts > 0 ? first - 1 : first; rank <= last; ++rank) {
            forEachInSeam(rank, [&](const Rows::Segment& segment, std::int32_t port) {
                const std::int32_t from = rank < first ? port : local_[segment.from];
                const std::int32_t to = rank == last ? firstBottomPort + port : local_[segment.to];
                const Piece::Edge edge{from, to, weightOf(segment)};
                if (piece.edges.empty() || piece.edges.back().from != edge.from || piece.edges.back().to != edge.to) {
                    piece.edges.push_back(edge);
                }
            });
        }
        return piece;
    }

    const Rows& rows_;
    Index rankCount_;
    Buckets vertices_;
    Buckets leaving_;
    std::vector<std::int32_t> local_;
    /// How many segments each vertex has.
    std::vector<Index> departing_;
    std::vector<Index> arriving_;
};

}  // namespace

Cutting cutIntoPieces(const Rows& rows, Index rankCount) {
    return Cutter(rows, rankCount).run();
}

}  // namespace netloupe::layout
