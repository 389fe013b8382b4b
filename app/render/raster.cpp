#include "app/render/raster.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/render/painter_surface.h"

namespace netloupe {
namespace {

void paintTile(const ExportTask& task, QImage& tile, Point corner) {
    const double scale = task.options.scale;
    const Rect visible{task.area.x + corner.x / scale, task.area.y + corner.y / scale, tile.width() / scale,
                       tile.height() / scale};
    QPainter painter(&tile);
    painter.translate(-corner.x - std::round(task.area.x * scale), -corner.y - std::round(task.area.y * scale));
    painter.scale(scale, scale);
    PainterSurface surface(painter, visible);
    task.paint(visible, scale, surface);
}

}  // namespace

QSize pixelsOf(const ExportTask& task) {
    return {static_cast<int>(std::ceil(task.area.width * task.options.scale)),
            static_cast<int>(std::ceil(task.area.height * task.options.scale))};
}

QImage paintRows(const ExportTask& task, int top, int count) {
    QImage rows(pixelsOf(task).width(), count, QImage::Format_ARGB32_Premultiplied);
    if (rows.isNull()) {
        throw std::bad_alloc();
    }
    rows.fill(Qt::transparent);
    for (int down = 0; down < count; down += longestTile) {
        for (int left = 0; left < rows.width(); left += longestTile) {
            QImage tile(rows.scanLine(down) + std::ptrdiff_t{4} * left, std::min(longestTile, rows.width() - left),
                        std::min(longestTile, count - down), rows.bytesPerLine(), rows.format());
            paintTile(task, tile, {static_cast<double>(left), static_cast<double>(top + down)});
        }
    }
    return rows;
}

QImage renderImage(const Scene& scene, const ExportOptions& options) {
    constexpr double mostPixelsInMemory = 64e6;
    const ExportTask task{scene, options};
    if (task.area.width * task.area.height * options.scale * options.scale > mostPixelsInMemory) {
        throw Error("The picture is too large for the clipboard; choose a smaller part or scale, or save it.");
    }
    return paintRows(task, 0, pixelsOf(task).height());
}

}  // namespace netloupe
