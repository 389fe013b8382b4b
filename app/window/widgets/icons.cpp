#include "app/window/widgets/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>

#include <png.h>

#include "resources/embedded.h"

namespace netloupe {
namespace {

/// Qt's own reader first loads all its plugins for other formats, which is a thirtieth of starting.
QImage pictureOf(const char* name) {
    const std::string_view bytes = embedded::icon(name);
    png_image png{.version = PNG_IMAGE_VERSION};
    png_image_begin_read_from_memory(&png, bytes.data(), bytes.size());
    png.format = PNG_FORMAT_RGBA;
    QImage picture(static_cast<int>(png.width), static_cast<int>(png.height), QImage::Format_RGBA8888);
    png_image_finish_read(&png, nullptr, picture.bits(), 0, nullptr);
    return picture;
}

/// Draws in the colour that the theme has at that moment.
class SymbolEngine : public QIconEngine {
public:
    explicit SymbolEngine(QImage shape) : shape_(std::move(shape)) {}

    QIconEngine* clone() const override { return new SymbolEngine(shape_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor color = QGuiApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::ButtonText);
        QPixmap pixmap = QPixmap::fromImage(shape_.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        QPainter painter(&pixmap);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(pixmap.rect(), color);
        return pixmap;
    }

private:
    QImage shape_;
};

}  // namespace

QIcon symbolIcon(const char* name) {
    return QIcon(new SymbolEngine(pictureOf(name)));
}

QIcon applicationIcon() {
    return QPixmap::fromImage(pictureOf("netloupe"));
}

}  // namespace netloupe
