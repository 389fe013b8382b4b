#include "app/render/edge_painter.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/render/box_colors.h"

namespace netloupe {
namespace {

/// In device pixels, for one frame.
constexpr double longestSmoothLines = 80000;

}  // namespace

QColor EdgePainter::plainColor() const {
    if (options_.highlight) {
        return mixed(theme_.edge, theme_.canvas, 0.7);
    }
    return options_.showsOutlines() ? theme_.edge : mixed(theme_.edge, theme_.canvas, 0.4);
}

bool EdgePainter::isEmphasised(const Edge& edge) const {
    return options_.selected.covers(edge) || options_.hovered.covers(edge);
}

void EdgePainter::paintEdges() {
    const bool distant = !options_.showsOutlines();
    Stroke plain{plainColor(), std::max(1.0, options_.pixel())};
    std::vector<Index> paths;
    double length = 0;
    scene_.pathIndex.forEach(area_, distant ? Size{3 * options_.pixel(), 3 * options_.pixel()} : Size(),
                             [&](Index path, const Rect& extent) {
                                 paths.push_back(path);
                                 length += std::min(extent.width, area_.width) + std::min(extent.height, area_.height);
                             });
    plain.rough = options_.isInteractive && length * options_.zoom > longestSmoothLines;
    std::vector<Index> emphasised;
    for (const Index path : paths) {
        surface_.beginItem(ItemKind::Path, path);
        if (path >= scene_.edges.size()) {
            surface_.drawPath(scene_.pathAt(path), plain);
        } else if (isEmphasised(scene_.edges[path]) || (options_.highlight && options_.highlight->edges[path])) {
            emphasised.push_back(path);
        } else {
            paintEdge(scene_.edges[path], plain);
        }
    }
    surface_.finishPaths();
    for (const Index edge : emphasised) {
        paintEdge(scene_.edges[edge], {theme_.accent, std::max(1.8, 1.5 * options_.pixel()), false,
                                       plain.rough && emphasised.size() > 100});
    }
    surface_.finishPaths();
}

void EdgePainter::paintEdge(const Edge& edge, const Stroke& stroke) {
    Stroke line = stroke;
    line.dashed = edge.isControl && options_.showsOutlines();
    surface_.drawPath(edge.path, line);
    if (options_.showsTitles() && area_.contains(edge.path.end())) {
        const Curve last = edge.path.curve(edge.path.curveCount() - 1);
        const Point heading = last.end - last.endControl;
        const Point along = heading * (1 / std::hypot(heading.x, heading.y));
        const Point base = last.end - along * 6.5;
        const Point across = Point{-along.y, along.x} * 3.2;
        surface_.fillPolygon(std::array{last.end + along * 0.5, base + across, base - across}, stroke.color);
    }
}

void EdgePainter::paintLabel(const EdgeLabel& label) {
    const Edge& edge = scene_.edges[label.edge];
    QColor backing = backgroundOf(scene_, scene_.boxes[edge.from].parent, theme_);
    backing.setAlpha(235);
    surface_.drawBox(label.rect, {}, options_.hasBackground ? backing : theme_.surface, {});
    const TextStyle style = edge.isInferred ? TextStyle::InferredLabel : TextStyle::Label;
    const QColor color = isEmphasised(edge) ? theme_.accent : theme_.faintText;
    surface_.drawText(label.rect.centre() + Point{0, 3.5}, Anchor::Middle, *edge.label, style, color);
}

void EdgePainter::paintLabels() {
    if (options_.showsDetails()) {
        for (const Index label : scene_.labelIndex.within(area_)) {
            surface_.beginItem(ItemKind::Label, label);
            paintLabel(scene_.labels[label]);
        }
    }
}

}  // namespace netloupe
