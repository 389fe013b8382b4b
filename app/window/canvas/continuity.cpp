#include "app/window/canvas/continuity.h"

#include <algorithm>

#include "core/diagram/box_lookup.h"
#include "core/diagram/picking.h"

namespace netloupe {
namespace {

Index counterpartBox(const Scene& previous, Index index, const Scene& next, const PartnerOf& partnerOf) {
    const Box& box = previous.boxes[index];
    if (box.group != rootGroup && previous.groups == next.groups && boxOf(next, box.group) != noIndex) {
        return boxOf(next, box.group);
    }
    if (box.layer != noLayer && previous.layers == next.layers && boxOf(next, box.layer) != noIndex) {
        return boxOf(next, box.layer);
    }
    for (Index other = 0; box.group != rootGroup && next.groups && other < next.boxes.size(); ++other) {
        if (next.boxes[other].group != rootGroup &&
            next.groups->pathOf(next.boxes[other].group) == previous.groups->pathOf(box.group)) {
            return other;
        }
    }
    std::optional<Place> place = placeOf(previous, {.box = index});
    if (!place) {
        const std::vector<bool> within = previous.groups->membersWithin(box.group);
        const std::size_t first = std::find(within.begin(), within.end(), true) - within.begin();
        place = previous.members.placeAt(previous.graphId, first);
    }
    if (partnerOf) {
        place = partnerOf(*place);
    }
    return place ? boxOf(next, *place) : noIndex;
}

}  // namespace

Index anchorBox(const Scene& scene, const Viewport& view, Size widget, Index selected) {
    const Rect visible = view.visibleIn(widget);
    const bool isSelectionInSight = selected != noIndex && headOf(scene.boxes[selected]).intersects(visible);
    return isSelectionInSight ? selected : boxNearest(scene, visible);
}

std::optional<Viewport> continuedView(const Scene& previous, const Viewport& view, Size widget, Index selected,
                                      const Scene& next, const PartnerOf& partnerOf) {
    const Index before = anchorBox(previous, view, widget, selected);
    const Index after = before == noIndex ? noIndex : counterpartBox(previous, before, next, partnerOf);
    if (after == noIndex) {
        return std::nullopt;
    }
    const auto anchorOf = [](const Scene& scene, const Rect& rect) {
        return scene.options.direction == Direction::Down ? Point{rect.centre().x, rect.y}
                                                          : Point{rect.x, rect.centre().y};
    };
    if (previous.options.direction != next.options.direction) {
        return Viewport::centredOn(headOf(next.boxes[after]).centre(), widget, view.zoom);
    }
    Point inWidget = view.toWidget(anchorOf(previous, previous.boxes[before].rect));
    inWidget = {std::clamp(inWidget.x, 0.0, widget.width), std::clamp(inWidget.y, 0.0, widget.height)};
    return Viewport::pinning(anchorOf(next, next.boxes[after].rect), inWidget, view.zoom);
}

std::optional<Viewport> viewOfOpened(const Scene& scene, Index frame, const std::optional<Viewport>& kept,
                                     Size widget) {
    constexpr double leastLegibleZoom = 0.7;
    if (!kept || frame == noIndex || scene.boxes[frame].kind != BoxKind::Frame) {
        return kept;
    }
    const Rect area = scene.boxes[frame].rect.grown(6);
    const Rect visible = kept->visibleIn(widget);
    const double zoom = std::min(kept->zoom, Viewport::fitting(area, widget).zoom);
    const bool isInSight = visible.contains(area.corner()) && visible.contains({area.right(), area.bottom()});
    return isInSight || (zoom < leastLegibleZoom && zoom < kept->zoom)
               ? kept
               : Viewport::centredOn(area.centre(), widget, zoom);
}

}  // namespace netloupe
