#include "app/window/canvas/pan_zoom_area.h"

#include <QApplication>
#include <QGesture>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QWheelEvent>
#include <cmath>

#include "app/render/qt_types.h"

namespace netloupe {

PanZoomArea::PanZoomArea(QWidget* parent) : QAbstractScrollArea(parent) {
    setFrameShape(QFrame::NoFrame);
    // Bars that came and went would resize the view in the middle of a zoom.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->grabGesture(Qt::PinchGesture);
}

Size PanZoomArea::viewSize() const {
    return {std::max<double>(viewport()->width(), 1), std::max<double>(viewport()->height(), 1)};
}

void PanZoomArea::setReserved(const QMargins& margins) {
    if (margins != viewportMargins()) {
        setViewportMargins(margins);
    }
}

Size PanZoomArea::unreservedSize() const {
    const QSizeF size = viewport()->size().grownBy(viewportMargins());
    return {size.width(), size.height()};
}

void PanZoomArea::setScene(ScenePtr scene, std::optional<Viewport> view) {
    scene_ = std::move(scene);
    drag_.reset();
    isOpening_ = !view;
    show(view ? *view : Viewport::opening(*scene_, viewSize()));
}

void PanZoomArea::setView(const Viewport& view) {
    isOpening_ = false;
    if (scene_) {
        show(view);
    }
}

void PanZoomArea::show(const Viewport& view) {
    view_ = keptNear(view, *scene_, viewSize());
    updateScrollBars();
    viewport()->update();
    emit viewChanged();
}

void PanZoomArea::zoomBy(double factor) {
    zoomBy(factor, {viewSize().width / 2, viewSize().height / 2});
}

void PanZoomArea::zoomBy(double factor, Point inWidget) {
    if (scene_) {
        setView(Viewport::pinning(view_.toScene(inWidget), inWidget,
                                  limitedZoom(view_.zoom * factor, *scene_, viewSize())));
    }
}

void PanZoomArea::fit() {
    if (scene_) {
        setView(Viewport::fitting(scene_->bounds(), viewSize()));
    }
}

void PanZoomArea::reveal(const Rect& area) {
    constexpr double leastReadableZoom = 0.6;
    const Rect inner = visibleArea().grown(-16 / view_.zoom);
    if (view_.zoom < leastReadableZoom || !inner.contains(area.corner()) ||
        !inner.contains({area.right(), area.bottom()})) {
        setView(Viewport::centredOn(area.centre(), viewSize(), view_.zoom < leastReadableZoom ? 1 : view_.zoom));
    }
    isOpening_ = false;
}

void PanZoomArea::updateScrollBars() {
    const QScopedValueRollback updating(isUpdatingScrollBars_, true);
    const auto update = [&](QScrollBar* bar, double origin, double sceneLength, double widgetLength) {
        const auto pixels = [](double length) { return static_cast<int>(std::lround(std::min(length, 2e9))); };
        const int position = pixels(origin * view_.zoom);
        if (!bar->isSliderDown()) {
            bar->setRange(std::min(0, position), std::max(pixels(sceneLength * view_.zoom - widgetLength), position));
            bar->setPageStep(pixels(widgetLength));
            bar->setSingleStep(60);
            bar->setValue(position);
            bar->setEnabled(bar->minimum() < bar->maximum());
        }
    };
    update(horizontalScrollBar(), view_.origin.x, scene_->size.width, viewSize().width);
    update(verticalScrollBar(), view_.origin.y, scene_->size.height, viewSize().height);
}

void PanZoomArea::scrollContentsBy(int dx, int dy) {
    if (!isUpdatingScrollBars_) {
        setView({view_.origin - fromQt(QPoint(dx, dy)) * (1 / view_.zoom), view_.zoom});
    }
}

void PanZoomArea::resizeEvent(QResizeEvent* /*event*/) {
    if (scene_) {
        show(isOpening_ ? Viewport::opening(*scene_, viewSize()) : view_);
    }
}

bool PanZoomArea::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture) {
            zoomBy(1 + gesture->value(), fromQt(gesture->position()));
            return true;
        }
    } else if (event->type() == QEvent::Gesture) {
        if (const auto* pinch =
                qobject_cast<QPinchGesture*>(static_cast<QGestureEvent*>(event)->gesture(Qt::PinchGesture))) {
            drag_.reset();
            zoomBy(pinch->scaleFactor(), fromQt(viewport()->mapFromGlobal(pinch->centerPoint())));
            return true;
        }
    } else if (event->type() == QEvent::Leave && scene_) {
        hoveredAt(std::nullopt);
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void PanZoomArea::mousePressEvent(QMouseEvent* event) {
    if (scene_ && (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton)) {
        drag_ = Drag{event->position(), view_.toScene(fromQt(event->position()))};
    } else {
        event->ignore();
    }
}

void PanZoomArea::mouseMoveEvent(QMouseEvent* event) {
    if (drag_ && (drag_->hasMoved ||
                  (event->position() - drag_->start).manhattanLength() >= QApplication::startDragDistance())) {
        drag_->hasMoved = true;
        hoveredAt(std::nullopt);
        viewport()->setCursor(Qt::ClosedHandCursor);
        setView(Viewport::pinning(drag_->grabbed, fromQt(event->position()), view_.zoom));
    } else if (scene_) {
        hoveredAt(view_.toScene(fromQt(event->position())));
    }
}

void PanZoomArea::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    if (drag) {
        hoveredAt(view_.toScene(fromQt(event->position())));
        if (!drag->hasMoved && event->button() == Qt::LeftButton) {
            clickedAt(drag->grabbed);
        }
    }
}

void PanZoomArea::wheelEvent(QWheelEvent* event) {
    const bool shift = event->modifiers().testFlag(Qt::ShiftModifier);
    // Two fingers on a touchpad scroll everywhere else, and it can pinch.
    const bool prefersZoom =
        wheelZooms_ && event->phase() == Qt::NoScrollPhase && event->deviceType() != QInputDevice::DeviceType::TouchPad;
    if (!shift && event->angleDelta().x() == 0 && prefersZoom != event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomBy(std::pow(1.2, event->angleDelta().y() / 120.0), fromQt(event->position()));
    } else {
        const QPoint step = event->pixelDelta().isNull() ? event->angleDelta() : event->pixelDelta();
        setView(
            {view_.origin - fromQt(shift && !wheelZooms_ ? step.transposed() : step) * (1 / view_.zoom), view_.zoom});
    }
    event->accept();
}

}  // namespace netloupe
