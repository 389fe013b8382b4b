#include "app/export/export.h"

#include <QFileInfo>

#include "app/export/atomic_file.h"
#include "app/export/writers.h"
#include "app/paint/scene_painter.h"
#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

using Writer = void (*)(const ExportTask&, QIODevice&);

Writer writerFor(const QString& path) {
    static const std::array<std::pair<const char*, Writer>, 5> writers{
        {{"png", writePng}, {"svg", writeSvg}, {"pdf", writePdf}, {"dot", writeDot}, {"json", writeGeometry}}};
    std::string known;
    for (const auto& [extension, writer] : writers) {
        if (QFileInfo(path).suffix().compare(extension, Qt::CaseInsensitive) == 0) {
            return writer;
        }
        known += std::string(known.empty() ? "." : ", .") + extension;
    }
    throw Error("cannot write " + printable(path.toStdString()) + ": its name must end in one of " + known);
}

}  // namespace

void ExportTask::paint(const Rect& visible, double zoom, Surface& surface) const {
    if (!options.isTransparent) {
        surface.drawBox(visible.grown(2 / zoom), {}, options.theme->canvas, {});
    }
    paintScene(scene,
               {.theme = options.theme,
                .visible = visible,
                .zoom = zoom,
                .hasBackground = !options.isTransparent,
                .tints = tints},
               surface);
    if (tints) {
        paintLegend(*tints, {area.x + 2, area.y + 1}, *options.theme, surface);
    }
}

void checkExportPath(const QString& path) {
    writerFor(path);
}

void exportScene(const Scene& scene, const QString& path, const ExportOptions& options) {
    const Writer writer = writerFor(path);
    writeAtomically(path, [&](QIODevice& out) {
        writer({scene, options}, out);
        options.progress.throwIfCancelled();
    });
}

}  // namespace netloupe
