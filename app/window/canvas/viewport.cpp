#include "app/window/canvas/viewport.h"

#include "core/diagram/box_lookup.h"

namespace netloupe {
namespace {

constexpr double readableZoom = 0.75;

}  // namespace

Viewport Viewport::fitting(const Rect& area, Size widget) {
    return centredOn(area.centre(), widget, std::min({widget.width / area.width, widget.height / area.height, 1.0}));
}

Viewport Viewport::opening(const Scene& scene, Size widget) {
    const Viewport whole = fitting(scene.bounds(), widget);
    if (whole.zoom >= readableZoom || scene.boxes.empty()) {
        return whole;
    }
    const bool down = scene.options.direction == Direction::Down;
    const Rect entry = scene.boxes[entryBox(scene)].rect;
    const double lead = std::max((down ? entry.y : entry.x) - 24, 0.0);
    // The first screenful is centred on what it holds, as far as that keeps the input well in sight.
    const Rect band =
        down ? Rect{0, lead, scene.size.width, widget.height} : Rect{lead, 0, widget.width, scene.size.height};
    Rect content = entry;
    scene.boxIndex.forEach(band, {}, [&](Index, const Rect& rect) { content = content.united(rect); });
    // What is only a little too wide is shown whole.
    constexpr double margins = 48;
    const double zoom = down ? widget.width / (content.width + margins) : widget.height / (content.height + margins);
    if (zoom >= readableZoom && zoom < 1) {
        return {down ? Point{content.x - margins / 2, lead} : Point{lead, content.y - margins / 2}, zoom};
    }
    const auto across = [&](double contentCentre, double entryCentre, double entryLength, double length) {
        const double room = std::max((length - entryLength) / 2 - 24, 0.0);
        const double slack = zoom < 1 ? room / 2 : room;
        const double centre = std::clamp(contentCentre, entryCentre - slack, entryCentre + slack);
        return centre - length / 2;
    };
    if (down) {
        return {{across(content.centre().x, entry.centre().x, entry.width, widget.width), lead}, 1};
    }
    return {{lead, across(content.centre().y, entry.centre().y, entry.height, widget.height)}, 1};
}

double limitedZoom(double zoom, const Scene& scene, Size widget) {
    return std::clamp(zoom, std::min(Viewport::fitting(scene.bounds(), widget).zoom * 0.8, 0.25), 4.0);
}

Viewport keptNear(Viewport viewport, const Scene& scene, Size widget) {
    const auto limited = [&](double origin, double widgetLength, double sceneLength) {
        const double overlap = std::min({80 / viewport.zoom, sceneLength, widgetLength / viewport.zoom});
        return std::clamp(origin, overlap - widgetLength / viewport.zoom, sceneLength - overlap);
    };
    viewport.origin = {limited(viewport.origin.x, widget.width, scene.size.width),
                       limited(viewport.origin.y, widget.height, scene.size.height)};
    return viewport;
}

}  // namespace netloupe
