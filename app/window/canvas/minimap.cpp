#include "app/window/canvas/minimap.h"

#include <QMouseEvent>
#include <cmath>

#include "app/render/painter_surface.h"
#include "app/render/qt_types.h"
#include "app/window/canvas/canvas.h"

namespace netloupe {
namespace {

/// A deep network is a thousand times longer than wide, so the map is stretched to keep some width.
QSize mapSizeFor(Size scene) {
    constexpr double longest = 240;
    constexpr double shortest = 64;
    constexpr double largestArea = 130 * 130;
    const double scale =
        std::min(longest / std::max(scene.width, scene.height), std::sqrt(largestArea / (scene.width * scene.height)));
    return QSizeF(std::max(scene.width * scale, shortest), std::max(scene.height * scale, shortest)).toSize();
}

}  // namespace

Minimap::Minimap(Canvas& canvas) : QWidget(canvas.viewport()), canvas_(canvas) {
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
    const QSize size = mapSizeFor(canvas_.scene()->size);
    job_.start(
        [scene = canvas_.scene(), options = canvas_.paintOptions(),
         pixels = size * devicePixelRatioF()](const Progress&) {
            const Point scale{pixels.width() / scene->size.width, pixels.height() / scene->size.height};
            QImage picture(pixels, QImage::Format_RGB32);
            picture.fill(options.theme->surface);
            QPainter painter(&picture);
            painter.scale(scale.x, scale.y);
            PainterSurface surface(painter, scene->bounds());
            paintDots(*scene,
                      {.theme = options.theme,
                       .visible = scene->bounds(),
                       .highlight = options.highlight,
                       .tints = options.tints},
                      {1 / scale.x, 1 / scale.y}, surface);
            return picture;
        },
        [this](QImage picture) {
            picture_ = std::move(picture);
            update();
        });
    follow();
}

void Minimap::follow() {
    constexpr int margin = 10;
    const ScenePtr& scene = canvas_.scene();
    if (!scene) {
        return;
    }
    const Rect visible = canvas_.visibleArea();
    const QSize size = mapSizeFor(scene->size);
    setGeometry(QRect(QPoint(margin, parentWidget()->height() - size.height() - margin), size));
    setVisible(isWanted_ && (scene->size.width > 1.3 * visible.width || scene->size.height > 1.3 * visible.height));
    update();
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = *canvas_.paintOptions().theme;
    const Size whole = canvas_.scene()->size;
    const Rect visible = canvas_.visibleArea();
    QPainter painter(this);
    painter.fillRect(rect(), theme.surface);
    painter.drawImage(rect(), picture_);
    const Rect window =
        Rect::around({visible.centre().x / whole.width * width(), visible.centre().y / whole.height * height()},
                     {std::max(visible.width / whole.width * width(), 4.0),
                      std::max(visible.height / whole.height * height(), 4.0)});
    QColor tint = theme.accent;
    tint.setAlpha(40);
    painter.setPen(theme.border);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    painter.setPen(theme.accent);
    painter.setBrush(tint);
    painter.drawRect(toQt(window).intersected(rect().adjusted(0, 0, -1, -1)));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    const Size whole = canvas_.scene()->size;
    const Point centre{event->position().x() / width() * whole.width, event->position().y() / height() * whole.height};
    canvas_.setView(Viewport::centredOn(centre, canvas_.viewSize(), canvas_.view().zoom));
}

}  // namespace netloupe
