#include "app/render/box_colors.h"

namespace netloupe {

CardColors colorsOf(const Scene& scene, Index index, const PaintOptions& options) {
    const Box& box = scene.boxes[index];
    const Theme& theme = *options.theme;
    if (options.tints) {
        return tintedCard(options.tints->boxes[index], theme);
    }
    if (box.kind == BoxKind::Group) {
        const QColor hue = theme.of(box.category).border;
        return {mixed(theme.surface, hue, 0.22), theme.text, mixed(hue, theme.edge, 0.3)};
    }
    return box.isCard() ? theme.of(box.category) : theme.pill;
}

QColor backgroundOf(const Scene& scene, Index frame, const Theme& theme) {
    int depth = 0;
    for (; frame != noIndex; frame = scene.boxes[frame].parent) {
        ++depth;
    }
    return depth % 2 == 1 ? mixed(theme.canvas, theme.edge, 0.08) : theme.canvas;
}

}  // namespace netloupe
