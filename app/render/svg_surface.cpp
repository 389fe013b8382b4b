#include "app/render/svg_surface.h"

#include <QStringList>
#include <algorithm>
#include <cmath>

#include "app/render/fonts.h"
#include "app/render/qt_types.h"

namespace netloupe {

QString svgNumber(double number) {
    return QString::number(std::round(number * 100) / 100, 'g', 12);
}

QString svgPoint(Point point) {
    return svgNumber(point.x) + ' ' + svgNumber(point.y);
}

void SvgSurface::drawBox(const Rect& rect, Corners radii, const QColor& fill, const Stroke& stroke) {
    if (radii.top == radii.bottom) {
        xml_.writeEmptyElement("rect");
        xml_.writeAttribute("x", svgNumber(rect.x));
        xml_.writeAttribute("y", svgNumber(rect.y));
        xml_.writeAttribute("width", svgNumber(rect.width));
        xml_.writeAttribute("height", svgNumber(rect.height));
        if (radii.top > 0) {
            xml_.writeAttribute("rx", svgNumber(radii.top));
        }
    } else {
        const auto corner = [](double radius, double right, double down) {
            return 'a' + svgPoint({radius, radius}) + " 0 0 1 " + svgPoint({right * radius, down * radius});
        };
        xml_.writeEmptyElement("path");
        xml_.writeAttribute("d", 'M' + svgPoint({rect.x, rect.y + radii.top}) + corner(radii.top, 1, -1) + 'H' +
                                     svgNumber(rect.right() - radii.top) + corner(radii.top, 1, 1) + 'V' +
                                     svgNumber(rect.bottom() - radii.bottom) + corner(radii.bottom, -1, 1) + 'H' +
                                     svgNumber(rect.x + radii.bottom) + corner(radii.bottom, -1, -1) + 'Z');
    }
    writePaint(fill, stroke);
}

void SvgSurface::drawPath(const Path& path, const Stroke& stroke) {
    QString data = 'M' + svgPoint(path.start());
    for (std::size_t i = 0; i < path.curveCount(); ++i) {
        const Curve curve = path.curve(i);
        data += curve.isStraight() ? QString('L')
                                   : 'C' + svgPoint(curve.startControl) + ' ' + svgPoint(curve.endControl) + ' ';
        data += svgPoint(curve.end);
    }
    xml_.writeEmptyElement("path");
    xml_.writeAttribute("d", data);
    writePaint({}, stroke);
}

void SvgSurface::fillPolygon(std::span<const Point> corners, const QColor& color) {
    QStringList points;
    std::ranges::transform(corners, std::back_inserter(points), svgPoint);
    xml_.writeEmptyElement("polygon");
    xml_.writeAttribute("points", points.join(' '));
    writePaint(color, {});
}

void SvgSurface::drawText(Point at, Anchor anchor, std::string_view text, TextStyle style, const QColor& color) {
    const QFont font = fontOf(style);
    xml_.writeStartElement("text");
    xml_.writeAttribute("x", svgNumber(at.x));
    xml_.writeAttribute("y", svgNumber(at.y));
    xml_.writeAttribute("font-size", QString::number(font.pixelSize()));
    if (font.italic()) {
        xml_.writeAttribute("font-style", "italic");
    }
    if (font.weight() != QFont::Normal) {
        xml_.writeAttribute("font-weight", QString::number(font.weight()));
    }
    if (anchor != Anchor::Start) {
        xml_.writeAttribute("text-anchor", anchor == Anchor::Middle ? "middle" : "end");
    }
    writePaint(color, {});
    xml_.writeCharacters(toQt(text));
    xml_.writeEndElement();
}

void SvgSurface::writePaint(const QColor& fill, const Stroke& stroke) {
    xml_.writeAttribute("fill", fill.isValid() ? fill.name() : "none");
    if (fill.alpha() < 255) {
        xml_.writeAttribute("fill-opacity", svgNumber(fill.alphaF()));
    }
    if (stroke.color.isValid()) {
        xml_.writeAttribute("stroke", stroke.color.name());
    }
    if (stroke.width != 1) {
        xml_.writeAttribute("stroke-width", svgNumber(stroke.width));
    }
    if (stroke.dashed) {
        xml_.writeAttribute("stroke-dasharray", "4 2");
    }
}

}  // namespace netloupe
