#include "app/export/export.h"

#include <QFileInfo>

#include "app/export/atomic_file.h"
#include "app/export/writers.h"
#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

using Writer = void (*)(const ExportTask&, QIODevice&);

Writer writerFor(const QString& path) {
    static const std::array<std::pair<const char*, Writer>, 3> writers{
        {{"png", writePng}, {"svg", writeSvg}, {"json", writeGeometry}}};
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

void checkExportPath(const QString& path) {
    writerFor(path);
}

void exportScene(const Scene& scene, const QString& path, const ExportOptions& options) {
    const Writer writer = writerFor(path);
    writeAtomically(path, [&](QIODevice& out) {
        writer({scene, options}, out);
        options.watch.throwIfCancelled();
    });
}

}  // namespace netloupe
