#include "app/window/canvas/minimap.h"

#include <QMouseEvent>
#include <cmath>

#include "app/render/painter_surface.h"
#include "app/render/qt_types.h"
#include "app/window/canvas/canvas.h"

namespace netloupe {
namespace {

constexpr int stripWidth = 76;
constexpr int stripPadding = 6;

}  // namespace

Minimap::Minimap(Canvas& canvas) : QWidget(&canvas), canvas_(canvas) {
    setAccessibleName(tr("Minimap"));
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::PointingHandCursor);
    hide();
}

void Minimap::setWanted(bool wanted) {
    isWanted_ = wanted;
    follow();
}

void Minimap::redraw() {
    if (!canvas_.scene()) {
        return;
    }
    drawnSize_ = mapRect().size();
    job_.start(
        [scene = canvas_.scene(), options = canvas_.paintOptions(),
         pixels = drawnSize_ * devicePixelRatioF()](const Progress&) {
            const Point scale{pixels.width() / scene->size.width, pixels.height() / scene->size.height};
            QImage picture(pixels, QImage::Format_RGB32);
            picture.fill(options.theme->surface);
            QPainter painter(&picture);
            painter.scale(scale.x, scale.y);
            PainterSurface surface(painter, scene->bounds());
            paintDots(*scene,
                      {.theme = options.theme,
                       .visible = scene->bounds(),
                       .isInteractive = true,
                       .highlight = options.highlight,
                       .tints = options.tints},
                      {1 / scale.x, 1 / scale.y}, surface);
            return picture;
        },
        [this](QImage picture) {
            picture_ = std::move(picture);
            update();
        });
}

bool Minimap::standsUpright() const {
    return canvas_.scene()->options.direction == Direction::Down;
}

/// A deep network is a thousand times longer than wide, so the map is stretched to keep some width.
QRect Minimap::mapRect() const {
    const QRect room = rect().adjusted(stripPadding, stripPadding, -stripPadding, -stripPadding);
    const QSizeF scene(canvas_.scene()->size.width, canvas_.scene()->size.height);
    const int side = stripWidth - 2 * stripPadding;
    QRect map({}, scene.scaled(room.size(), Qt::KeepAspectRatio).toSize().expandedTo({side, side}));
    map.moveCenter(room.center());
    return map;
}

void Minimap::follow() {
    const ScenePtr& scene = canvas_.scene();
    if (!scene) {
        return;
    }
    // It stays while zooming out, so that fitting the scene does not change the room to fit it into.
    const double zoom = std::max(canvas_.view().zoom, 1.0);
    const Size room = canvas_.unreservedSize();
    const bool isNeeded =
        isWanted_ && (scene->size.width * zoom > 1.3 * room.width || scene->size.height * zoom > 1.3 * room.height);
    // On these two sides, the strip comes and goes without moving the scene.
    const QMargins strip = standsUpright() ? QMargins(0, 0, stripWidth, 0) : QMargins(0, 0, 0, stripWidth);
    canvas_.setReserved(isNeeded ? strip : QMargins());
    const QRect view = canvas_.viewport()->geometry();
    setGeometry(standsUpright() ? QRect(view.right() + 1, view.top(), stripWidth, view.height())
                                : QRect(view.left(), view.bottom() + 1, view.width(), stripWidth));
    setVisible(isNeeded);
    if (isNeeded && mapRect().size() != drawnSize_) {
        redraw();
    }
    update();
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = *canvas_.paintOptions().theme;
    const Size whole = canvas_.scene()->size;
    const Rect visible = canvas_.visibleArea();
    const QRect map = mapRect();
    QPainter painter(this);
    painter.fillRect(rect(), theme.surface);
    painter.drawImage(map, picture_);
    const Point scale{map.width() / whole.width, map.height() / whole.height};
    const Rect window =
        Rect::around(fromQt(map.topLeft()) + Point{visible.centre().x * scale.x, visible.centre().y * scale.y},
                     {std::max(visible.width * scale.x, 4.0), std::max(visible.height * scale.y, 4.0)});
    QColor tint = theme.accent;
    tint.setAlpha(40);
    painter.setPen(theme.border);
    painter.drawLine(QPoint(), standsUpright() ? rect().bottomLeft() : rect().topRight());
    painter.setPen(theme.accent);
    painter.setBrush(tint);
    painter.drawRect(toQt(window).intersected(map.adjusted(-2, -2, 1, 1)));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    const Size whole = canvas_.scene()->size;
    const QRect map = mapRect();
    const Point inMap = fromQt(event->position() - map.topLeft());
    const Point centre{inMap.x / map.width() * whole.width, inMap.y / map.height() * whole.height};
    canvas_.setView(Viewport::centredOn(centre, canvas_.viewSize(), canvas_.view().zoom));
}

}  // namespace netloupe
