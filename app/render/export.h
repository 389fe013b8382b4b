#pragma once

#include <QImage>
#include <QString>

#include "app/render/theme.h"
#include "app/render/tints.h"
#include "core/diagram/scene.h"
#include "core/model/progress.h"

namespace netloupe {

struct ExportOptions {
    const Theme* theme = &Theme::light();
    double scale = 1;
    bool isTransparent = false;
    /// Of the scene; otherwise all of it.
    std::optional<Rect> area;
    Progress progress;
    /// May be empty.
    Tinter tinter;
};

/// Throws Error unless the path ends in the extension of a kind of export.
void checkExportPath(const std::string& path);

/// Writes the kind of file that the path's extension names, whole or not at all. Throws Error or Cancelled.
void exportScene(const Scene& scene, const std::string& path, const ExportOptions& options);

/// The same picture in memory, for a preview or the clipboard. Throws Error if it is too large for that.
QImage renderImage(const Scene& scene, const ExportOptions& options);

/// Why a PNG of that size is refused, with the scale that would fit; empty if it is not.
std::string pngSizeProblem(Size size, double scale);

}  // namespace netloupe
