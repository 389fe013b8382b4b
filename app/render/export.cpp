#include "app/render/export.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/files/atomic_file.h"
#include "app/render/legend.h"
#include "app/render/scene_painter.h"
#include "app/render/writers.h"
#include "app/reports/geometry_json.h"
#include "core/model/progress.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

void writeGeometry(const ExportTask& task, std::ostream& out) {
    writeGeometryJson(out, task.scene);
}

struct ExportKind {
    std::string_view extension;
    void (*write)(const ExportTask&, std::ostream&);
};

constexpr auto exportKinds = std::to_array<ExportKind>(
    {{".png", writePng}, {".svg", writeSvg}, {".pdf", writePdf}, {".dot", writeDot}, {".json", writeGeometry}});

const ExportKind& exportKindOf(const std::string& path) {
    std::vector<std::string_view> known;
    for (const ExportKind& kind : exportKinds) {
        if (lowerCase(path).ends_with(kind.extension)) {
            return kind;
        }
        known.push_back(kind.extension);
    }
    throw Error(
        fmt::format("cannot write {}: its name must end in one of {}, .html", printable(path), fmt::join(known, ", ")));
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

void checkExportPath(const std::string& path) {
    exportKindOf(path);
}

void exportScene(const Scene& scene, const std::string& path, const ExportOptions& options) {
    const ExportKind& kind = exportKindOf(path);
    writeAtomically(path, [&](std::ostream& out) {
        kind.write({scene, options}, out);
        options.progress.throwIfCancelled();
    });
}

}  // namespace netloupe
