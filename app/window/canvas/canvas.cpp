#include "app/window/canvas/canvas.h"

#include <QMenu>
#include <QPaintEvent>
#include <QToolTip>
#include <cmath>

#include "app/render/legend.h"
#include "app/render/painter_surface.h"
#include "app/render/qt_types.h"
#include "app/window/canvas/minimap.h"
#include "app/window/widgets/escaping.h"
#include "core/pages/tooltip.h"

namespace netloupe {

Canvas::Canvas(QWidget* parent) : PanZoomArea(parent), minimap_(new Minimap(*this)) {
    connect(this, &Canvas::viewChanged, minimap_, &Minimap::follow);
    setAccessibleName(tr("Graph"));
}

void Canvas::setScene(ScenePtr scene, std::optional<Viewport> view) {
    options_.selected = {};
    options_.hovered = {};
    options_.highlight = nullptr;
    options_.tints = tinter_ ? tinter_(*scene) : nullptr;
    PanZoomArea::setScene(std::move(scene), view);
    minimap_->redraw();
}

void Canvas::setTheme(const Theme& theme) {
    if (std::exchange(options_.theme, &theme) != &theme) {
        minimap_->redraw();
        viewport()->update();
    }
}

void Canvas::setHighlight(std::shared_ptr<const Highlight> highlight) {
    if (highlight != options_.highlight) {
        options_.highlight = std::move(highlight);
        minimap_->redraw();
        viewport()->update();
    }
}

void Canvas::setTinter(Tinter tinter) {
    tinter_ = std::move(tinter);
    if (TintsPtr tints = tinter_ && scene() ? tinter_(*scene()) : nullptr; tints != options_.tints) {
        options_.tints = std::move(tints);
        minimap_->redraw();
        viewport()->update();
    }
}

void Canvas::setMinimapWanted(bool wanted) {
    minimap_->setWanted(wanted);
}

bool Canvas::isUpToDate() const {
    return minimap_->isUpToDate();
}

bool Canvas::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip || !scene()) {
        return PanZoomArea::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::string text = tooltipFor(*scene(), hitAt(view().toScene(fromQt(help->pos()))), recording_.get());
    QToolTip::showText(help->globalPos(), text.empty() ? QString() : plainTooltip(toQt(text)), this);
    return true;
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (!scene()) {
        return;
    }
    switch (event->key()) {
        case Qt::Key_Left: emit stepRequested(Heading::Left); break;
        case Qt::Key_Right: emit stepRequested(Heading::Right); break;
        case Qt::Key_Up: emit stepRequested(Heading::Up); break;
        case Qt::Key_Down: emit stepRequested(Heading::Down); break;
        case Qt::Key_Return:
        case Qt::Key_Enter:
        case Qt::Key_Space: emit enterRequested(); break;
        case Qt::Key_Home: setView(Viewport::opening(*scene(), viewSize())); break;
        default: PanZoomArea::keyPressEvent(event);
    }
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
    if (scene() && event->reason() == QContextMenuEvent::Mouse) {
        emit contextChosen(hitAt(view().toScene(fromQt(event->pos()))));
    }
    if (auto* menu = window()->findChild<QMenu*>("canvasMenu")) {
        menu->popup(event->globalPos());
    }
}

/// The first click has already opened or closed a group, so the second must not undo that.
void Canvas::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    if (scene() && selection().box != noIndex && scene()->boxes[selection().box].group == rootGroup) {
        emit enterRequested();
    }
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
    const Hit hit = inScene ? hitAt(*inScene) : Hit();
    const Focus focus{hit.box, placeOf(*scene(), hit).value_or(Place()).value};
    viewport()->setCursor(hit != Hit() ? Qt::PointingHandCursor : Qt::ArrowCursor);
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
    options_.isInteractive = true;
    PainterSurface surface(painter, options_.visible);
    paintScene(*scene(), options_, surface);
    if (options_.tints) {
        painter.resetTransform();
        PainterSurface overlay(painter, {0, 0, viewSize().width, viewSize().height});
        paintLegend(*options_.tints, {10, 8}, *options_.theme, overlay);
    }
    emit painted();
}

}  // namespace netloupe
