#pragma once

#include "app/render/paint_options.h"
#include "app/render/surface.h"

namespace netloupe {

/// Paints cards, pills, tags and frames, and the rings that mark them.
class BoxPainter {
public:
    BoxPainter(const Scene& scene, const PaintOptions& options, Surface& surface)
        : scene_(scene), options_(options), theme_(*options.theme), surface_(surface), area_(options.paintedArea()) {}

    void paintFrame(Index frame);
    void paintFrameTitle(Index index);
    /// All that are in sight, other than frames.
    void paintBoxes();
    /// It stays large enough to find at any zoom.
    void paintRing(const Focus& focus, const QColor& color);

private:
    void fade(const Rect& rect);
    void paintGroupTitle(const Box& box, const QColor& color);
    void paintOutlined(const Rect& rect, Corners radii, const QColor& fill, const Stroke& stroke);
    void paintConnector(const Box& box);
    void paintBox(const Box& box, const CardColors& colors);
    void paintBar(Index index);
    void paintNote(Index index);
    void paintRows(const Box& box);
    void paintDetail(Point at, Anchor anchor, std::string_view text, TextStyle style, const QColor& color);

    const Scene& scene_;
    const PaintOptions& options_;
    const Theme& theme_;
    Surface& surface_;
    Rect area_;
    bool isCrowded_ = false;
};

}  // namespace netloupe
