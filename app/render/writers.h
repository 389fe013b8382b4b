#pragma once

#include <ostream>

#include "app/render/export.h"
#include "app/render/legend.h"
#include "app/render/surface.h"

namespace netloupe {

struct ExportTask {
    const Scene& scene;

    const ExportOptions& options;
    TintsPtr tints = options.tinter ? options.tinter(scene) : nullptr;
    Rect area = options.area.value_or(pictureBounds(scene, tints.get()));

    /// The background and the scene.
    void paint(const Rect& visible, double zoom, Surface& surface) const;
};

// The stream remembers a failed write, so these need not check each one.
void writePng(const ExportTask& task, std::ostream& out);
void writeSvg(const ExportTask& task, std::ostream& out);
void writePdf(const ExportTask& task, std::ostream& out);
void writeDot(const ExportTask& task, std::ostream& out);

}  // namespace netloupe
