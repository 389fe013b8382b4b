#include "app/render/scene_painter.h"

#include <algorithm>

#include "app/render/box_colors.h"
#include "app/render/box_painter.h"
#include "app/render/edge_painter.h"

namespace netloupe {

void paintScene(const Scene& scene, const PaintOptions& options, Surface& surface) {
    BoxPainter boxes(scene, options, surface);
    EdgePainter edges(scene, options, surface);
    std::vector<Index> frames = scene.frameIndex.within(options.paintedArea());
    // Outer ones first. The further parts of wrapped frames are not in that order.
    std::ranges::stable_sort(frames, std::greater(), [&](Index frame) { return scene.boxes[frame].rect.height; });
    std::ranges::for_each(frames, [&](Index frame) { boxes.paintFrame(frame); });
    edges.paintEdges();
    // Titles go over the edges, which enter a frame through its top.
    std::ranges::for_each(frames, [&](Index frame) { boxes.paintFrameTitle(frame); });
    edges.paintLabels();
    if (options.showsOutlines()) {
        boxes.paintBoxes();
    } else {
        paintDots(scene, options, {options.pixel(), options.pixel()}, surface);
    }
    boxes.paintRing(options.hovered, mixed(options.theme->accent, options.theme->canvas, 0.5));
    boxes.paintRing(options.selected, options.theme->accent);
}

void paintDots(const Scene& scene, const PaintOptions& options, Size pixel, Surface& surface) {
    const Theme& theme = *options.theme;
    std::vector<SpatialIndex::Entry> dots;
    scene.boxIndex.forEach(options.visible, {3 * pixel.width, 3 * pixel.height}, [&](Index index, const Rect& rect) {
        dots.push_back({rect, index});
    });
    constexpr std::size_t mostSmoothDots = 1000;
    const Stroke edge{.rough = options.isInteractive && dots.size() > mostSmoothDots};
    for (const auto& [rect, index] : dots) {
        const bool faded = options.highlight && !options.highlight->boxes[index];
        const Size size{std::max(rect.width, 2 * pixel.width), std::max(rect.height, 1.5 * pixel.height)};
        surface.drawBox(Rect::around(rect.centre(), size), {},
                        faded ? theme.chrome : colorsOf(scene, index, options).border, edge);
    }
    // The index gives only one box for each spot, and a single marked one must not be lost among the rest.
    for (Index index = 0; options.tints && index < scene.boxes.size(); ++index) {
        const Rect& rect = scene.boxes[index].rect;
        if (options.tints->isSparse && options.tints->boxes[index].isValid() && rect.intersects(options.visible)) {
            const Size size{std::max(rect.width, 6 * pixel.width), std::max(rect.height, 3 * pixel.height)};
            surface.drawBox(Rect::around(rect.centre(), size), {}, options.tints->boxes[index], {});
        }
    }
}

}  // namespace netloupe
