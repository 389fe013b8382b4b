#pragma once

#include <QIODevice>

#include "app/export/export.h"

namespace netloupe {

struct ExportTask {
    const Scene& scene;

    const ExportOptions& options;
};

// The device remembers a failed write, so these need not check each one.
void writePng(const ExportTask& task, QIODevice& out);
void writeSvg(const ExportTask& task, QIODevice& out);
void writeGeometry(const ExportTask& task, QIODevice& out);

}  // namespace netloupe
