#include "app/export/atomic_file.h"

#include <QSaveFile>

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe {

void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write) {
    QSaveFile file(path);
    // Unbuffered, since Qt 6.4 does not notice when flushing the last bytes fails.
    if (file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
        write(file);
        if (file.commit()) {
            return;
        }
    }
    throw Error("cannot write " + printable(path.toStdString()) + ": " + file.errorString().toStdString());
}

}  // namespace netloupe
