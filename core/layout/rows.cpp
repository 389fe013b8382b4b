#include "core/layout/rows.h"

namespace netloupe::layout {

Rows::Rows(const RankedGraph& graph) : boxCount(countOf(graph.boxes)), firstWaypoint(graph.netCount) {
    constexpr double spaceAroundBox = 24;
    constexpr double spaceAroundWaypoint = 14;
    for (Index box = 0; box < boxCount; ++box) {
        const RankedBox& ranked = graph.boxes[box];
        vertices.push_back({graph.rankOf(box), ranked.order, ranked.size.width + spaceAroundBox, ranked.isMain});
    }
    const Buckets nets(graph.netCount, countOf(graph.links), [&](Index link) {
        return graph.links[link].way == Way::Near ? graph.links[link].net : noIndex;
    });
    for (Index net = 0; net < graph.netCount; ++net) {
        firstWaypoint[net] = countOf(vertices);
        for (const Index index : nets[net]) {
            const RankedLink& link = graph.links[index];
            vertices[link.from].width = std::max(vertices[link.from].width, link.label.width + spaceAroundWaypoint / 2);
            for (Index step = countOf(vertices) - firstWaypoint[net] + 1; step < graph.spanOf(link); ++step) {
                segments.push_back({vertexOn(link, step - 1), countOf(vertices), net});
                vertices.push_back({graph.rankOf(link.from) + step, graph.boxes[link.from].order, spaceAroundWaypoint});
            }
            segments.push_back({vertexOn(link, graph.spanOf(link) - 1), link.to, net});
            for (Index step = 1; link.isMain && step < graph.spanOf(link); ++step) {
                vertices[vertexOn(link, step)].isMain = true;
            }
        }
    }
}

}  // namespace netloupe::layout
