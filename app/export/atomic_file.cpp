#include "app/export/atomic_file.h"

#include <QSaveFile>

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe {

namespace {

/// On a full disk, Qt 6.4 takes a short write for success, and does not notice when flushing its buffer fails.
class StrictSaveFile : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

protected:
    qint64 writeData(const char* bytes, qint64 count) override {
        for (qint64 done = 0; done < count;) {
            const qint64 written = QSaveFile::writeData(bytes + done, count - done);
            if (written <= 0) {
                return -1;
            }
            done += written;
        }
        return count;
    }
};

}  // namespace

void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write) {
    StrictSaveFile file(path);
    if (file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
        write(file);
        if (file.commit()) {
            return;
        }
    }
    throw Error("cannot write " + printable(path.toStdString()) + ": " + file.errorString().toStdString());
}

}  // namespace netloupe
