#pragma once

#include <QString>
#include <stop_token>

#include "app/paint/theme.h"
#include "core/diagram/scene.h"

namespace netloupe {

struct ExportOptions {
    const Theme* theme = &Theme::light();
    double scale = 1;
    std::stop_token stop;
    /// Takes the share that has been written. May be empty.
    std::function<void(double)> progress;
};

/// Throws Error unless the path ends in the extension of a kind of export.
void checkExportPath(const QString& path);

/// Writes the kind of file that the path's extension names, whole or not at all. Throws Error or Cancelled.
void exportScene(const Scene& scene, const TextMetrics& metrics, const QString& path, const ExportOptions& options);

}  // namespace netloupe
