#include "core/layout/crowded_frames.h"

#include <utility>

namespace netloupe::layout {
namespace {

constexpr Index mostPorts = 64;

struct FrameLoad {
    Index ports = 0;
    Index latestNet = noIndex;
    Index boxes = 0;
    Index mainBoxes = 0;
};

/// A frame comes before what it holds, so the later of two cannot lie around the other.
template <class Visit>
void forEachCrossedFrame(const RankedLink& link, std::span<const Index> parents, Visit visit) {
    Index one = parents[link.from];
    Index other = parents[link.to];
    while (one != other) {
        Index& inner = other == noIndex || (one != noIndex && one > other) ? one : other;
        visit(inner);
        inner = parents[inner];
    }
}

/// By box; only those of frames count.
std::vector<FrameLoad> loadsOf(const RankedGraph& graph, std::span<const Index> parents) {
    std::vector<FrameLoad> loads(parents.size());
    for (Index box = countOf(parents); box-- > 0;) {
        if (parents[box] != noIndex) {
            const bool isFrame = loads[box].boxes > 0;
            loads[parents[box]].boxes += isFrame ? loads[box].boxes : 1;
            loads[parents[box]].mainBoxes +=
                isFrame ? loads[box].mainBoxes : static_cast<Index>(graph.boxes[box].isMain);
        }
    }
    const Buckets nets(graph.netCount, countOf(graph.links), [&](Index link) {
        return graph.links[link].way == Way::Near ? graph.links[link].net : noIndex;
    });
    for (Index net = 0; net < graph.netCount; ++net) {
        for (const Index link : nets[net]) {
            forEachCrossedFrame(graph.links[link], parents, [&](Index frame) {
                loads[frame].ports += std::exchange(loads[frame].latestNet, net) != net ? 1 : 0;
            });
        }
    }
    return loads;
}

}  // namespace

void cutLinksOfCrowdedFrames(RankedGraph& graph, std::span<const Index> parents) {
    const std::vector<FrameLoad> loads = loadsOf(graph, parents);
    for (RankedLink& link : graph.links) {
        forEachCrossedFrame(link, parents, [&](Index frame) {
            const FrameLoad& load = loads[frame];
            const bool isAlongMainPath = load.mainBoxes >= load.boxes / mostPorts;
            if (load.ports > mostPorts && !(link.isMain && isAlongMainPath)) {
                link.way = Way::Cut;
            }
        });
    }
}

}  // namespace netloupe::layout
