#include "app/paint/scene_painter.h"

#include <algorithm>
#include <cmath>

#include "core/diagram/card_shape.h"

namespace netloupe {
namespace {

constexpr double leastZoomForDetails = 0.42;
constexpr double leastZoomForTitles = 0.3;
constexpr double leastZoomForOutlines = 0.2;
constexpr double cardRadius = 5;
/// In device pixels, for one frame.
constexpr double longestSmoothLines = 150000;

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

class ScenePainter {
public:
    ScenePainter(const Scene& scene, const PaintOptions& options, Surface& surface)
        : scene_(scene),
          options_(options),
          theme_(*options.theme),
          surface_(surface),
          pixel_(1 / options.zoom),
          area_(options.visible.grown(8)) {}

    void run() {
        const std::vector<Index> frames = scene_.frameIndex.within(area_);
        std::ranges::for_each(frames, [&](Index frame) { paintFrame(frame); });
        paintEdges();
        std::ranges::for_each(frames, [&](Index frame) { paintFrameTitle(scene_.boxes[frame]); });
        if (options_.zoom >= leastZoomForDetails) {
            for (const Index label : scene_.labelIndex.within(area_)) {
                paintLabel(scene_.labels[label]);
            }
        }
        if (options_.zoom >= leastZoomForOutlines) {
            for (const Index box : scene_.boxIndex.within(area_)) {
                paintBox(scene_.boxes[box], colorsOf(scene_, box, options_));
                if (options_.highlight && !options_.highlight->boxes[box]) {
                    fade(scene_.boxes[box].rect.grown(scene_.boxes[box].isStack ? 7 : 0.5));
                }
            }
        } else {
            paintSpecks(scene_, options_, {pixel_, pixel_}, surface_);
        }
        paintRing(options_.hovered, mixed(theme_.accent, theme_.canvas, 0.5));
        paintRing(options_.selected, theme_.accent);
    }

private:
    bool isEmphasised(const Edge& edge) const {
        return options_.selected.covers(edge) || options_.hovered.covers(edge);
    }

    void paintEdges() {
        const bool distant = options_.zoom < leastZoomForOutlines;
        Stroke plain{options_.highlight ? mixed(theme_.edge, theme_.canvas, 0.7)
                     : distant          ? mixed(theme_.edge, theme_.canvas, 0.4)
                                        : theme_.edge,
                     std::max(1.0, pixel_)};
        std::vector<Index> paths;
        double length = 0;
        scene_.pathIndex.forEach(
            area_, distant ? Size{3 * pixel_, 3 * pixel_} : Size(), [&](Index path, const Rect& extent) {
                paths.push_back(path);
                length += std::min(extent.width, area_.width) + std::min(extent.height, area_.height);
            });
        plain.rough = options_.isInteractive && length * options_.zoom > longestSmoothLines;
        std::vector<Index> emphasised;
        for (const Index path : paths) {
            if (path >= scene_.edges.size()) {
                surface_.drawPath(scene_.pathAt(path), plain);
            } else if (isEmphasised(scene_.edges[path]) || (options_.highlight && options_.highlight->edges[path])) {
                emphasised.push_back(path);
            } else {
                paintEdge(scene_.edges[path], plain);
            }
        }
        for (const Index edge : emphasised) {
            paintEdge(scene_.edges[edge],
                      {theme_.accent, std::max(1.8, 1.5 * pixel_), false, plain.rough && emphasised.size() > 100});
        }
    }

    void paintEdge(const Edge& edge, const Stroke& stroke) {
        surface_.drawPath(edge.path, stroke);
        if (options_.zoom >= leastZoomForTitles && area_.contains(edge.path.end())) {
            const Curve last = edge.path.curve(edge.path.curveCount() - 1);
            const Point heading = last.end - last.endControl;
            const Point along = heading * (1 / std::hypot(heading.x, heading.y));
            const Point base = last.end - along * 6.5;
            const Point across = Point{-along.y, along.x} * 3.2;
            surface_.fillPolygon(std::array{last.end + along * 0.5, base + across, base - across}, stroke.color);
        }
    }

    void paintLabel(const EdgeLabel& label) {
        const Edge& edge = scene_.edges[label.edge];
        QColor backing = groundOf(scene_.boxes[edge.from].parent);
        backing.setAlpha(235);
        surface_.drawBox(label.rect, {}, options_.hasBackground ? backing : theme_.surface, {});
        surface_.drawText(label.rect.centre() + Point{0, 3.5}, Anchor::Middle, edge.label,
                          edge.isInferred ? TextStyle::InferredLabel : TextStyle::Label,
                          isEmphasised(edge) ? theme_.accent : theme_.faintText);
    }

    static double radiusOf(const Box& box) {
        return box.value == noValue || box.isCard() ? cardRadius : box.rect.height / 2;
    }

    void fade(const Rect& rect) {
        QColor veil = theme_.canvas;
        veil.setAlpha(190);
        surface_.drawBox(rect, {}, veil, {});
    }

    QColor groundOf(Index frame) const {
        int depth = 0;
        for (; frame != noIndex; frame = scene_.boxes[frame].parent) {
            ++depth;
        }
        return depth == 0 ? theme_.canvas : depth % 2 == 1 ? mixed(theme_.canvas, theme_.edge, 0.08) : theme_.canvas;
    }

    void paintFrame(Index frame) {
        const Rect rect = scene_.boxes[frame].rect;
        if (std::min(rect.width, rect.height) > 6 * pixel_) {
            surface_.drawBox(rect.grown(-0.5), {cardRadius, cardRadius}, groundOf(frame),
                             {mixed(theme_.edge, theme_.canvas, 0.45), std::max(1.0, pixel_)});
        }
    }

    /// It goes over the edges, which enter the frame through its top.
    void paintFrameTitle(const Box& frame) {
        const Rect title{frame.rect.x + 2, frame.rect.y + 2, frame.titleWidth - 4, card::headerHeight - 4};
        if (options_.zoom >= leastZoomForTitles && title.intersects(area_)) {
            surface_.drawBox(title, {}, groundOf(static_cast<Index>(&frame - scene_.boxes.data())), {});
            paintGroupTitle(frame, theme_.text);
        }
    }

    void paintGroupTitle(const Box& box, const QColor& color) {
        const Point sign{box.rect.x + card::padding + 4.5, box.rect.y + card::headerHeight / 2 + 0.5};
        surface_.drawBox(Rect::around(sign, {9, 1.5}), {}, color, {});
        if (box.kind == BoxKind::Group) {
            surface_.drawBox(Rect::around(sign, {1.5, 9}), {}, color, {});
        }
        surface_.drawText({box.rect.x + card::padding + card::signWidth, sign.y + 3.8}, Anchor::Start, box.title,
                          TextStyle::Title, color);
    }

    void paintBox(const Box& box, const CardColors& colors) {
        const Corners round{radiusOf(box), radiusOf(box)};
        const Rect outline = box.rect.grown(-0.5);
        if (box.kind == BoxKind::Connector) {
            const bool emphasised = box.value == options_.selected.value || box.value == options_.hovered.value;
            surface_.drawBox(outline, {round.top - 0.5, round.top - 0.5}, theme_.canvas,
                             {emphasised ? theme_.accent : theme_.edge, 1, true});
            paintDetail(box.rect.centre() + Point{0, 3.5}, Anchor::Middle, box.title, TextStyle::Label,
                        emphasised ? theme_.accent : theme_.faintText);
            return;
        }
        for (double offset = box.isStack ? 6 : 0; offset > 0;) {
            surface_.drawBox(outline.moved({offset, offset}), round, theme_.surface, {colors.border});
            offset -= 3;
        }
        const Rect header{box.rect.x, box.rect.y, box.rect.width, card::headerHeight};
        if (box.rows.empty() && box.footer.empty()) {
            surface_.drawBox(outline, {round.top - 0.5, round.top - 0.5}, colors.fill, {colors.border});
        } else {
            surface_.drawBox(outline, round, theme_.surface, {colors.border});
            surface_.drawBox(header.grown(-0.5), {cardRadius, 0}, colors.fill, {colors.border});
        }
        if (options_.zoom >= leastZoomForTitles && box.kind == BoxKind::Group) {
            paintGroupTitle(box, colors.text);
        } else if (options_.zoom >= leastZoomForTitles) {
            surface_.drawText(header.centre() + Point{0, 4.3}, Anchor::Middle, box.title, TextStyle::Title,
                              colors.text);
        }
        paintRows(box);
        if (!box.footer.empty()) {
            const CardColors activation = options_.tints ? tintedCard({}, theme_) : theme_.of(Category::Activation);
            const Rect footer = card::footerRect(box);
            surface_.drawBox(footer.grown(-0.5), {0, cardRadius}, activation.fill, {activation.border});
            paintDetail(footer.centre() + Point{0, 4}, Anchor::Middle, box.footer, TextStyle::Detail, activation.text);
        }
    }

    void paintRows(const Box& box) {
        for (std::size_t i = 0; i < box.rows.size(); ++i) {
            const Row& row = box.rows[i];
            const Rect rect = card::rowRect(box, i);
            const double baseline = rect.centre().y + 4;
            const Point left{rect.x + card::padding, baseline};
            paintDetail(left, Anchor::Start, row.label, TextStyle::Detail, theme_.faintText);
            if (row.label.empty()) {
                paintDetail(left, Anchor::Start, row.text, TextStyle::Detail, theme_.text);
            } else {
                paintDetail({rect.right() - card::padding, baseline}, Anchor::End, row.text, TextStyle::Detail,
                            row.graph ? theme_.accent : theme_.text);
            }
        }
    }

    void paintDetail(Point at, Anchor anchor, std::string_view text, TextStyle style, const QColor& color) {
        if (options_.zoom >= leastZoomForDetails && !text.empty()) {
            surface_.drawText(at, anchor, text, style, color);
        }
    }

    /// It stays large enough to find at any zoom.
    void paintRing(const Focus& focus, const QColor& color) {
        if (focus.box != noIndex) {
            const Box& box = scene_.boxes[focus.box];
            const double clearance = std::max(3.0, 3 * pixel_);
            const Rect ring = box.rect.grown(clearance);
            const double radius = std::min(radiusOf(box) + clearance, std::min(ring.width, ring.height) / 2);
            surface_.drawBox(ring, {radius, radius}, {}, {color, std::max(2.0, 2 * pixel_)});
        }
    }

    const Scene& scene_;
    const PaintOptions& options_;
    const Theme& theme_;
    Surface& surface_;
    double pixel_;
    Rect area_;
};

}  // namespace

bool Focus::covers(const Edge& edge) const {
    if (value != noValue) {
        return std::ranges::find(edge.values, value) != edge.values.end();
    }
    return edge.from == box || edge.to == box;
}

void paintScene(const Scene& scene, const PaintOptions& options, Surface& surface) {
    ScenePainter(scene, options, surface).run();
}

void paintSpecks(const Scene& scene, const PaintOptions& options, Size pixel, Surface& surface) {
    const Theme& theme = *options.theme;
    scene.boxIndex.forEach(options.visible, {3 * pixel.width, 3 * pixel.height}, [&](Index index, const Rect& rect) {
        const bool faded = options.highlight && !options.highlight->boxes[index];
        const Size size{std::max(rect.width, 2 * pixel.width), std::max(rect.height, 1.5 * pixel.height)};
        surface.drawBox(Rect::around(rect.centre(), size), {},
                        faded ? theme.chrome : colorsOf(scene, index, options).border, {});
    });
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
