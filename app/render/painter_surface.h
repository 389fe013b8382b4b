#pragma once

#include <QPainter>
#include <optional>

#include "app/render/fonts.h"
#include "app/render/rough_lines.h"
#include "app/render/surface.h"

namespace netloupe {

/// Paints with a QPainter, whose transform takes the scene to the device.
class PainterSurface : public Surface {
public:
    /// Nothing outside `visible` needs to be drawn.
    PainterSurface(QPainter& painter, const Rect& visible);

    void drawBox(const Rect& rect, Corners radii, const QColor& fill, const Stroke& stroke) override;
    void drawPath(const Path& path, const Stroke& stroke) override;
    void finishPaths() override;
    void fillPolygon(std::span<const Point> corners, const QColor& color) override;
    void drawText(Point at, Anchor anchor, std::string_view text, TextStyle style, const QColor& color) override;

private:
    void drawRoughly(const Path& path, const QColor& color);

    QPainter& painter_;

    Rect visible_;
    double pixelRatio_;
    std::optional<RoughLines> roughLines_;
};

}  // namespace netloupe
