#include "core/layout/routing.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/layout/spreading.h"

namespace netloupe::layout {
namespace {

constexpr double leastGap = 22;
/// Between a frame's side and its first or last row.
constexpr double leastGapAtPorts = 12;
constexpr double roomBeforeLabel = 2;
constexpr double roomAfterLabel = 11;
constexpr double furthestLabel = 40;
constexpr double laneSpacing = 16;
constexpr double cornerClearance = 12;
constexpr double endSpacing = 12;
constexpr double leastEndSpacing = 7;

struct Band {
    double top = 0;
    double height = 0;
    /// Links run straight for this much of the gap, so that their labels lie before any fork or bend.
    double labelRoom = 0;
    /// The same before the next row, for the labels of a box that has several results.
    double lateLabelRoom = 0;
    double gap = 0;
    double left = std::numeric_limits<double>::infinity();
    double right = -std::numeric_limits<double>::infinity();

    double bottom() const { return top + height; }
    double nextTop() const { return bottom() + gap; }
};

/// The curves of one gap.
struct Bends {
    double furthest = 0;
    Index nets = 0;
    Index lastNet = noIndex;

    void add(Index net, double sideways) {
        furthest = std::max(furthest, sideways);
        nets += sideways > 0 && std::exchange(lastNet, net) != net ? 1 : 0;
    }
    /// The room grows with the distance that they cover, and faster if there are many to tell apart.
    double room() const {
        const double steepness = std::clamp(0.35 * nets, 0.7, 2.6);
        return std::round(std::min(8 + steepness * std::sqrt(furthest), 400.0));
    }
};

/// Where a link or net meets a box, given where it is heading.
struct End {
    Index owner = 0;
    double heading = 0;
    double x = 0;
    bool isMain = false;
};

/// Ends keep the order of their headings, so that they do not cross, and run straight where the box is wide enough.
void arrangeEnds(std::vector<End>& ends, double centre, double width) {
    const double reach = std::max(width / 2 - cornerClearance, 0.0);
    if (ends.size() == 1) {
        ends[0].x = std::abs(ends[0].heading - centre) <= reach ? ends[0].heading : centre;
        return;
    }
    std::ranges::stable_sort(ends, {}, &End::heading);
    // The main path keeps the middle, unless that would crowd the others on one side of it.
    const std::size_t main = std::ranges::find(ends, true, &End::isMain) - ends.begin();
    const double besideMain =
        main < ends.size() ? reach / static_cast<double>(std::max(main, ends.size() - 1 - main)) : 0;
    const bool centresMain = besideMain >= leastEndSpacing;
    const double spacing =
        std::min(endSpacing, centresMain ? besideMain : 2 * reach / static_cast<double>(ends.size() - 1));
    const double sideways = std::min(reach, std::max(width / 4, endSpacing));
    std::vector<double> positions;
    for (const End& end : ends) {
        const double offset = end.heading - centre;
        positions.push_back(std::abs(offset) <= reach ? offset : std::copysign(sideways, offset));
    }
    if (centresMain) {
        positions[main] = 0;
        spreadAround(main, positions, std::vector(ends.size(), spacing));
    } else {
        spreadApart(positions, std::vector(ends.size(), spacing));
    }
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const double lowest = -reach + spacing * static_cast<double>(i);
        const double highest = reach - spacing * static_cast<double>(ends.size() - 1 - i);
        ends[i].x = centre + std::max(lowest, std::min(positions[i], highest));
    }
}

class Router {
public:
    Router(const RankedGraph& graph, const Rows& rows, std::span<const double> x)
        : graph_(graph),
          rows_(rows),
          x_(x),
          bands_(graph.rankCount()),
          laneX_(graph.links.size()),
          exitX_(graph.netCount),
          entryX_(graph.links.size()) {}

    Drawing run() {
        measureBands();
        placeLanes();
        placeExits();
        placeEntries();
        stackBands();
        Drawing drawing;
        for (Index box = 0; box < graph_.boxes.size(); ++box) {
            const Band& band = bands_[graph_.rankOf(box)];
            const Size size = graph_.boxes[box].size;
            drawing.boxes.push_back({x_[box] - size.width / 2, band.top + std::floor((band.height - size.height) / 2),
                                     size.width, size.height});
        }
        drawing.routes.resize(graph_.links.size());
        for (Index index = 0; index < graph_.links.size(); ++index) {
            const RankedLink& link = graph_.links[index];
            if (link.way == Way::Loop) {
                drawing.routes[index] = loop(drawing.boxes[link.from]);
            } else if (link.way != Way::Cut) {
                drawing.routes[index] = route(index, drawing.boxes[link.from].bottom(), drawing.boxes[link.to].y);
            }
        }
        return drawing;
    }

private:
    static bool descends(const RankedLink& link) { return link.way == Way::Near || link.way == Way::Lane; }

    /// Where a link is, `step` ranks below its source.
    double xAt(Index index, Index step) const {
        const RankedLink& link = graph_.links[index];
        if (step == 0) {
            return exitX_[link.net];
        }
        if (step == graph_.spanOf(link)) {
            return entryX_[index];
        }
        return link.way == Way::Lane ? laneX_[index] : x_[rows_.vertexOn(link, step)];
    }

    void measureBands() {
        for (Index vertex = 0; vertex < rows_.vertices.size(); ++vertex) {
            Band& band = bands_[rows_.vertices[vertex].rank];
            band.left = std::min(band.left, x_[vertex] - rows_.vertices[vertex].width / 2);
            band.right = std::max(band.right, x_[vertex] + rows_.vertices[vertex].width / 2);
            band.height = std::max(band.height, rows_.isWaypoint(vertex) ? 0 : graph_.boxes[vertex].size.height);
        }
    }

    /// Shorter links go first and so further in, which keeps nested skips from crossing.
    void placeLanes() {
        std::vector<Index> lanes;
        for (Index index = 0; index < graph_.links.size(); ++index) {
            if (graph_.links[index].way == Way::Lane) {
                lanes.push_back(index);
            }
        }
        std::ranges::stable_sort(lanes, {}, [&](Index index) { return graph_.spanOf(graph_.links[index]); });
        for (const Index index : lanes) {
            const RankedLink& link = graph_.links[index];
            const std::span<Band> passed =
                std::span(bands_).subspan(graph_.rankOf(link.from) + 1, graph_.spanOf(link) - 1);
            const double left = std::round(std::ranges::min(passed, {}, &Band::left).left - laneSpacing);
            const double right = std::round(std::ranges::max(passed, {}, &Band::right).right + laneSpacing);
            const bool onLeft = x_[link.from] + x_[link.to] < left + right;
            laneX_[index] = onLeft ? left : right;
            for (Band& band : passed) {
                (onLeft ? band.left : band.right) = laneX_[index];
            }
        }
    }

    Buckets descendingLinksBy(Index RankedLink::*key, Index keyCount) const {
        return {keyCount, countOf(graph_.links),
                [&](Index index) { return descends(graph_.links[index]) ? graph_.links[index].*key : noIndex; }};
    }

    /// All links of a net leave from one point, which shows that they carry one value.
    void placeExits() {
        const Buckets nets = descendingLinksBy(&RankedLink::net, graph_.netCount);
        const Buckets netsOfBox(countOf(graph_.boxes), graph_.netCount, [&](Index net) {
            return nets[net].empty() ? noIndex : graph_.links[nets[net][0]].from;
        });
        std::vector<End> ends;
        for (Index box = 0; box < graph_.boxes.size(); ++box) {
            ends.clear();
            for (const Index net : netsOfBox[box]) {
                double sum = 0;
                for (const Index index : nets[net]) {
                    sum += graph_.spanOf(graph_.links[index]) == 1 ? x_[graph_.links[index].to] : xAt(index, 1);
                }
                const bool isMain =
                    std::ranges::any_of(nets[net], [&](Index link) { return graph_.links[link].isMain; });
                ends.push_back({net, isMain ? x_[box] : sum / countOf(nets[net]), x_[box], isMain});
            }
            if (ends.size() > 1) {
                arrangeEnds(ends, x_[box], graph_.boxes[box].size.width);
            }
            for (const End& end : ends) {
                const std::optional<double> offset = graph_.links[nets[end.owner][0]].fromOffset;
                exitX_[end.owner] = offset ? x_[box] + *offset : std::round(end.x);
            }
        }
    }

    void placeEntries() {
        const Buckets incoming = descendingLinksBy(&RankedLink::to, countOf(graph_.boxes));
        std::vector<End> ends;
        for (Index box = 0; box < graph_.boxes.size(); ++box) {
            ends.clear();
            for (const Index index : incoming[box]) {
                ends.push_back(
                    {index, xAt(index, graph_.spanOf(graph_.links[index]) - 1), 0, graph_.links[index].isMain});
            }
            if (!ends.empty()) {
                arrangeEnds(ends, x_[box], graph_.boxes[box].size.width);
            }
            for (const End& end : ends) {
                const std::optional<double> offset = graph_.links[end.owner].toOffset;
                entryX_[end.owner] = offset ? x_[box] + *offset : std::round(end.x);
            }
        }
    }

    void stackBands() {
        std::vector<Bends> bends(bands_.size());
        const Buckets nets = descendingLinksBy(&RankedLink::net, graph_.netCount);
        std::vector<Index> labelledNet(graph_.boxes.size(), noIndex);
        for (Index net = 0; net < graph_.netCount; ++net) {
            for (const Index index : nets[net]) {
                const RankedLink& link = graph_.links[index];
                const Index first = graph_.rankOf(link.from);
                for (Index step = 0; step < graph_.spanOf(link); ++step) {
                    bends[first + step].add(net, std::abs(xAt(index, step + 1) - xAt(index, step)));
                }
                if (link.label.height > 0) {
                    labelledNet[link.from] = std::min(labelledNet[link.from], net);
                    Band& band = bands_[first];
                    const double room = roomBeforeLabel + link.label.height;
                    band.labelRoom = std::max(band.labelRoom, room);
                    band.lateLabelRoom = std::max(band.lateLabelRoom, labelledNet[link.from] == net ? 0 : room);
                }
            }
        }
        for (Index part = 0; part < graph_.partCount(); ++part) {
            for (Index rank = graph_.partStarts[part] + 1; rank < graph_.partStarts[part + 1]; ++rank) {
                Band& above = bands_[rank - 1];
                const bool isAtPorts = above.height == 0 || bands_[rank].height == 0;
                above.gap =
                    std::max(isAtPorts ? leastGapAtPorts : leastGap,
                             above.labelRoom + above.lateLabelRoom + std::max(bends[rank - 1].room(), roomAfterLabel));
                bands_[rank].top = above.nextTop();
            }
        }
    }

    Route route(Index index, double fromY, double toY) const {
        // The last stretch is straight, so that the arrowhead sits on the line.
        constexpr double arrowRoom = 6;
        const RankedLink& link = graph_.links[index];
        const Index span = graph_.spanOf(link);
        Route route{Path({xAt(index, 0), fromY}), noIndex, {}};
        for (Index step = 0; step < span; ++step) {
            const Band& band = bands_[graph_.rankOf(link.from) + step];
            const Point start{xAt(index, step), band.bottom() + band.labelRoom};
            const Point end{xAt(index, step + 1),
                            band.nextTop() - band.lateLabelRoom - (step + 1 == span ? arrowRoom : 0)};
            const Point pull{0, (end.y - start.y) * 0.55};
            route.path.lineTo(start);
            route.path.curveTo(start + pull, end - pull, end);
            if (step == 0) {
                const double half = link.label.height / 2;
                // Labels of one row are in line, unless that takes one far from its box, as beside a frame.
                const double labelTop = band.bottom() - fromY > furthestLabel ? fromY : band.bottom();
                route.labelSpots.fill({start.x, labelTop + roomBeforeLabel + half});
                if (band.lateLabelRoom > link.label.height) {
                    route.labelSpots[1] = {end.x, band.nextTop() - arrowRoom - half - 1};
                } else if (end.y - start.y > link.label.height + 4) {
                    route.labelSpots[1] = {end.x, end.y - half - 2};
                }
            }
        }
        route.path.lineTo({entryX_[index], toY});
        if (link.reversed) {
            route.path.reverse();
        }
        return route;
    }

    static Route loop(const Rect& box) {
        const Point side{box.right(), box.centre().y};
        Route route{Path(side + Point{0, 6}), noIndex, {}};
        route.path.curveTo(side + Point{24, 14}, side + Point{24, -14}, side + Point{0, -6});
        return route;
    }

    const RankedGraph& graph_;
    const Rows& rows_;
    std::span<const double> x_;
    std::vector<Band> bands_;
    std::vector<double> laneX_;
    std::vector<double> exitX_;
    std::vector<double> entryX_;
};

}  // namespace

Drawing draw(const RankedGraph& graph, const Rows& rows, std::span<const double> x) {
    return Router(graph, rows, x).run();
}

}  // namespace netloupe::layout
