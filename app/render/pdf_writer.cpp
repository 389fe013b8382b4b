#include <QPdfWriter>
#include <utility>

#include "app/render/painter_surface.h"
#include "app/render/qt_types.h"
#include "app/render/stream_device.h"
#include "app/render/writers.h"

namespace netloupe {
namespace {

constexpr double pointsPerPixel = 0.75;
/// The longest side that PDF readers accept, in points.
constexpr double longestPageSide = 14400;

/// Cuts along the flow, where possible between boxes.
std::vector<Rect> pagesOf(const Scene& scene, const Rect& area, double longestPage) {
    const bool down = scene.options.direction == Direction::Down;
    const auto stretch = [&](double from, double to) {
        return down ? Rect{area.x, from, area.width, to - from} : Rect{from, area.y, to - from, area.height};
    };
    const double end = down ? area.bottom() : area.right();
    std::vector<Rect> pages;
    double start = down ? area.y : area.x;
    while (end - start > longestPage) {
        double cut = start + longestPage;
        while (cut > start + longestPage / 2 && !(scene.boxIndex.within(stretch(cut, cut)).empty() &&
                                                  scene.labelIndex.within(stretch(cut, cut)).empty())) {
            cut -= 4;
        }
        pages.push_back(stretch(std::exchange(start, cut), cut));
    }
    pages.push_back(stretch(start, end));
    return pages;
}

}  // namespace

void writePdf(const ExportTask& task, std::ostream& out) {
    const double across = task.scene.options.direction == Direction::Down ? task.area.width : task.area.height;
    const double uncutSide = task.scene.isWrapped ? std::max(task.area.width, task.area.height) : across;
    const double scale = std::min(task.options.scale * pointsPerPixel, longestPageSide / uncutSide);
    const double longestPage = std::min(std::max(3000.0, 1.5 * across), longestPageSide / scale);
    const std::vector<Rect> pages =
        task.scene.isWrapped ? std::vector{task.area} : pagesOf(task.scene, task.area, longestPage);
    StreamDevice device(out);
    QPdfWriter pdf(&device);
    pdf.setCreator("Netloupe");
    pdf.setResolution(72);
    pdf.setPageMargins({});
    QPainter painter;
    for (std::size_t index = 0; index < pages.size(); ++index) {
        task.options.progress.report(static_cast<double>(index) / static_cast<double>(pages.size()));
        const Rect& page = pages[index];
        pdf.setPageSize(
            QPageSize((toQt(page).size() * scale).expandedTo({3, 3}), QPageSize::Point, {}, QPageSize::ExactMatch));
        if (!(index == 0 ? painter.begin(&pdf) : pdf.newPage())) {
            throw Error("the PDF could not be written");
        }
        painter.setTransform(QTransform::fromScale(scale, scale).translate(-page.x, -page.y));
        PainterSurface surface(painter, page);
        task.paint(page, 1, surface);
    }
}

}  // namespace netloupe
