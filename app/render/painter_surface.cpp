#include "app/render/painter_surface.h"

#include <QGlyphRun>
#include <QPainterPath>
#include <QTextLayout>
#include <QThreadStorage>
#include <unordered_map>

#include "app/render/qt_types.h"

namespace netloupe {
namespace {

QPen penOf(const Stroke& stroke) {
    if (!stroke.color.isValid()) {
        return {Qt::NoPen};
    }
    return {stroke.color, stroke.width, stroke.dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap};
}

struct ShapedText {
    QList<QGlyphRun> runs;
    double width = 0;
    double ascent = 0;
};

/// Turning text into glyphs costs more than drawing them, and a graph repeats the same few words.
const ShapedText& shapedText(std::string_view text, TextStyle style) {
    constexpr std::size_t mostTexts = 20000;
    // Glyphs belong to the thread that made them, and must go before the application's fonts do.
    static QThreadStorage<std::unordered_map<std::string, ShapedText>> caches;
    auto& cache = caches.localData();
    if (cache.size() > mostTexts) {
        cache.clear();
    }
    const auto entry = cache.try_emplace(static_cast<char>(style) + std::string(text));
    if (entry.second) {
        QTextLayout layout(toQt(text), fontOf(style));
        layout.beginLayout();
        const QTextLine line = layout.createLine();
        layout.endLayout();
        entry.first->second = {layout.glyphRuns(), line.horizontalAdvance(), line.ascent()};
    }
    return entry.first->second;
}

/// A curve can be far longer than Qt's rasteriser can handle, and costs time even where it cannot be seen.
template <class Visit>
void forEachVisiblePart(Curve curve, const Rect& area, Visit& visit) {
    const Rect extent = curve.bounds();
    if (!extent.intersects(area)) {
        return;
    }
    if (curve.isStraight()) {
        for (Point* end : {&curve.start, &curve.end}) {
            *end = {std::clamp(end->x, area.x, area.right()), std::clamp(end->y, area.y, area.bottom())};
        }
        curve = {curve.start, curve.start, curve.end, curve.end};
    } else if (extent.width + extent.height > area.width + area.height) {
        for (const Curve& half : curve.halves()) {
            forEachVisiblePart(half, area, visit);
        }
        return;
    }
    visit(curve);
}

template <class Visit>
void forEachVisiblePart(const Path& path, const Rect& area, Visit visit) {
    for (std::size_t i = 0; i < path.curveCount(); ++i) {
        forEachVisiblePart(path.curve(i), area, visit);
    }
}

void addCurve(QPainterPath& path, const Curve& curve) {
    if (path.elementCount() == 0 || path.currentPosition() != toQt(curve.start)) {
        path.moveTo(toQt(curve.start));
    }
    if (curve.isStraight()) {
        path.lineTo(toQt(curve.end));
    } else {
        path.cubicTo(toQt(curve.startControl), toQt(curve.endControl), toQt(curve.end));
    }
}

QPainterPath outlineOf(const Rect& rect, Corners radii) {
    const double top = 2 * radii.top;
    const double bottom = 2 * radii.bottom;
    QPainterPath path({rect.x, rect.y + radii.top});
    path.arcTo(rect.x, rect.y, top, top, 180, -90);
    path.lineTo(rect.right() - radii.top, rect.y);
    path.arcTo(rect.right() - top, rect.y, top, top, 90, -90);
    path.lineTo(rect.right(), rect.bottom() - radii.bottom);
    path.arcTo(rect.right() - bottom, rect.bottom() - bottom, bottom, bottom, 0, -90);
    path.lineTo(rect.x + radii.bottom, rect.bottom());
    path.arcTo(rect.x, rect.bottom() - bottom, bottom, bottom, 270, -90);
    path.closeSubpath();
    return path;
}

}  // namespace

PainterSurface::PainterSurface(QPainter& painter, const Rect& visible)
    : painter_(painter), visible_(visible), pixelRatio_(painter.device()->devicePixelRatioF()) {
    painter_.setRenderHint(QPainter::Antialiasing);
}

void PainterSurface::drawBox(const Rect& rect, Corners radii, const QColor& fill, const Stroke& stroke) {
    if (radii.top == 0 && radii.bottom == 0 && !stroke.color.isValid()) {
        painter_.setRenderHint(QPainter::Antialiasing, !stroke.rough);
        painter_.fillRect(toQt(rect), fill);
        painter_.setRenderHint(QPainter::Antialiasing);
        return;
    }
    painter_.setPen(penOf(stroke));
    painter_.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    painter_.drawPath(outlineOf(rect, radii));
}

void PainterSurface::drawPath(const Path& path, const Stroke& stroke) {
    if (stroke.rough) {
        drawRoughly(path, stroke.color);
        return;
    }
    QPainterPath shown;
    forEachVisiblePart(path, visible_.grown(stroke.width), [&](const Curve& curve) { addCurve(shown, curve); });
    painter_.strokePath(shown, penOf(stroke));
}

void PainterSurface::drawRoughly(const Path& path, const QColor& color) {
    const QPaintDevice& device = *painter_.device();
    if (!roughLines_ || roughLines_->color() != color) {
        finishPaths();
        roughLines_.emplace(QSize(device.width(), device.height()) * pixelRatio_, color);
    }
    const QTransform& transform = painter_.transform();
    const auto inPixels = [&](Point point) {
        return Point{point.x * transform.m11() + transform.dx(), point.y * transform.m22() + transform.dy()} *
               pixelRatio_;
    };
    forEachVisiblePart(path, visible_, [&](const Curve& curve) {
        roughLines_->add(
            {inPixels(curve.start), inPixels(curve.startControl), inPixels(curve.endControl), inPixels(curve.end)});
    });
}

void PainterSurface::finishPaths() {
    if (!roughLines_) {
        return;
    }
    const QImage picture = roughLines_->draw();
    painter_.save();
    painter_.resetTransform();
    painter_.setRenderHint(QPainter::Antialiasing, false);
    painter_.drawImage(QRectF({}, QSizeF(picture.size()) / pixelRatio_), picture);
    painter_.restore();
    roughLines_.reset();
}

void PainterSurface::fillPolygon(std::span<const Point> corners, const QColor& color) {
    QPolygonF polygon;
    for (const Point corner : corners) {
        polygon.append(toQt(corner));
    }
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(color);
    painter_.drawConvexPolygon(polygon);
}

void PainterSurface::drawText(Point at, Anchor anchor, std::string_view text, TextStyle style, const QColor& color) {
    const ShapedText& shaped = shapedText(text, style);
    if (anchor != Anchor::Start) {
        at.x -= anchor == Anchor::Middle ? shaped.width / 2 : shaped.width;
    }
    painter_.setPen(color);
    for (const QGlyphRun& run : shaped.runs) {
        painter_.drawGlyphRun({at.x, at.y - shaped.ascent}, run);
    }
}

}  // namespace netloupe
