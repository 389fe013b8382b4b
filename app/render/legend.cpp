#include "app/render/legend.h"

#include <algorithm>
#include <cmath>

#include "app/render/fonts.h"
#include "core/diagram/aspect.h"

namespace netloupe {
namespace {

constexpr double legendGap = 8;
constexpr double swatchRoom = 14;

double roomFor(const std::string& text) {
    static const FontMetrics metrics;
    return metrics.widthOf(text, TextStyle::Label) + legendGap;
}

double legendWidth(const Tints& tints) {
    double width = legendGap + roomFor(tints.title);
    std::ranges::for_each(tints.keys, [&](const auto& key) { width += swatchRoom + roomFor(key.second); });
    return width;
}

}  // namespace

void paintLegend(const Tints& tints, Point corner, const Theme& theme, Surface& surface) {
    constexpr double height = 20;
    surface.drawBox({corner.x + 0.5, corner.y + 0.5, legendWidth(tints), height}, {4, 4}, theme.surface,
                    {theme.border});
    Point pen = corner + Point{legendGap, 14};
    surface.drawText(pen, Anchor::Start, tints.title, TextStyle::Label, theme.text);
    pen.x += roomFor(tints.title);
    for (const auto& [color, text] : tints.keys) {
        surface.drawBox({pen.x, corner.y + 5.5, 10, 10}, {2, 2}, color, {});
        surface.drawText(pen + Point{swatchRoom, 0}, Anchor::Start, text, TextStyle::Label, theme.faintText);
        pen.x += swatchRoom + roomFor(text);
    }
}

Rect pictureBounds(const Scene& scene, const Tints* tints) {
    const double width = std::max(scene.size.width, tints != nullptr ? std::ceil(legendWidth(*tints)) + 6 : 0);
    Size size{width, scene.size.height};
    if (scene.isWrapped) {
        size = Aspect::of(static_cast<int>(scene.size.width), static_cast<int>(scene.size.height)).around(size);
    }
    return {std::floor((scene.size.width - size.width) / 2), std::floor((scene.size.height - size.height) / 2),
            size.width, size.height};
}

}  // namespace netloupe
