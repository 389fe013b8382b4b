#pragma once

#include <QXmlStreamWriter>

#include "app/render/surface.h"

namespace netloupe {

/// As short as a hundredth of a pixel allows, whatever the locale.
QString svgNumber(double number);
QString svgPoint(Point point);

/// Qt's own SVG generator wraps every shape in a group that repeats the painter's state, and cannot centre text,
/// which then shifts wherever the font is missing.
class SvgSurface : public Surface {
public:
    explicit SvgSurface(QXmlStreamWriter& xml) : xml_(xml) {}

    void drawBox(const Rect& rect, Corners radii, const QColor& fill, const Stroke& stroke) override;
    void drawPath(const Path& path, const Stroke& stroke) override;
    void fillPolygon(std::span<const Point> corners, const QColor& color) override;
    void drawText(Point at, Anchor anchor, std::string_view text, TextStyle style, const QColor& color) override;

private:
    void writePaint(const QColor& fill, const Stroke& stroke);

    QXmlStreamWriter& xml_;
};

}  // namespace netloupe
