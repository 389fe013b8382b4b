#pragma once

#include <QString>

#include "app/paint/theme.h"
#include "core/diagram/scene.h"
#include "core/model/errors.h"

namespace netloupe {

struct ExportOptions {
    const Theme* theme = &Theme::light();
    double scale = 1;
    Watch watch;
};

/// Throws Error unless the path ends in the extension of a kind of export.
void checkExportPath(const QString& path);

/// Writes the kind of file that the path's extension names, whole or not at all. Throws Error or Cancelled.
void exportScene(const Scene& scene, const QString& path, const ExportOptions& options);

}  // namespace netloupe
