#include "app/window/widgets/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include "app/render/qt_types.h"
#include "core/text/plain_text.h"
#include "resources/embedded.h"

namespace netloupe {
namespace {

class SvgIconEngine : public QIconEngine {
public:
    explicit SvgIconEngine(QString svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new SvgIconEngine(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor color = QGuiApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::ButtonText);
        QSvgRenderer(QString(svg_).replace("currentColor", color.name()).toUtf8()).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    QString svg_;
};

}  // namespace

QIcon symbolIcon(const char* name) {
    for (const std::string_view line : split(embedded::iconSymbols(), '\n')) {
        if (const std::vector<std::string_view> cells = split(line, '\t'); cells.size() == 2 && cells[0] == name) {
            return QIcon(new SvgIconEngine(
                QStringLiteral(
                    "<svg viewBox='0 0 20 20'><path d='%1' fill='none' stroke='currentColor' stroke-width='1.4' "
                    "stroke-linecap='round' stroke-linejoin='round'/></svg>")
                    .arg(toQt(cells[1]))));
        }
    }
    return {};
}

QIcon applicationIcon() {
    return QIcon(new SvgIconEngine(toQt(embedded::applicationIcon())));
}

}  // namespace netloupe
