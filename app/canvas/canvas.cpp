#include "app/canvas/canvas.h"

#include <QPaintEvent>
#include <cmath>

#include "app/paint/painter_surface.h"
#include "app/paint/qt_types.h"

namespace netloupe {

Canvas::Canvas(const TextMetrics& metrics, QWidget* parent) : PanZoomArea(parent), metrics_(metrics) {
    setAccessibleName(tr("Graph"));
}

void Canvas::setScene(ScenePtr scene, std::optional<Viewport> view) {
    options_.selected = {};
    options_.hovered = {};
    PanZoomArea::setScene(std::move(scene), view);
}

void Canvas::setTheme(const Theme& theme) {
    options_.theme = &theme;
    viewport()->update();
}

void Canvas::setSelection(const Focus& selection) {
    options_.selected = selection;
    viewport()->update();
}

Hit Canvas::hitAt(Point inScene) const {
    constexpr double reachInPixels = 6;
    return pick(*scene(), inScene, reachInPixels / view().zoom);
}

void Canvas::clickedAt(Point inScene) {
    emit clicked(hitAt(inScene));
}

void Canvas::hoveredAt(std::optional<Point> inScene) {
    const std::optional<Place> place = inScene ? placeOf(*scene(), hitAt(*inScene)) : std::nullopt;
    const Focus focus = place ? Focus{hitAt(*inScene).box, place->value} : Focus{};
    viewport()->setCursor(place ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (std::exchange(options_.hovered, focus) != focus) {
        viewport()->update();
    }
}

void Canvas::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    painter.fillRect(event->rect(), options_.theme->canvas);
    if (!scene()) {
        return;
    }
    if (scene()->boxes.empty()) {
        painter.setPen(options_.theme->faintText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("This graph has no nodes."));
    }
    // Shifting by whole device pixels keeps lines and text as sharp in motion as at rest.
    const double ratio = devicePixelRatioF();
    const double zoom = view().zoom;
    painter.translate(-std::round(view().origin.x * zoom * ratio) / ratio,
                      -std::round(view().origin.y * zoom * ratio) / ratio);
    painter.scale(zoom, zoom);
    options_.visible = visibleArea().grown(1 / zoom);
    options_.zoom = zoom * ratio;
    PainterSurface surface(painter, metrics_, options_.visible);
    paintScene(*scene(), options_, surface);
    emit painted();
}

}  // namespace netloupe
