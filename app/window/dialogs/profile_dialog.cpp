#include "app/window/dialogs/profile_dialog.h"

#include <QFileDialog>

#include "app/render/qt_types.h"
#include "formats/profile/runtime_trace.h"

namespace netloupe {

void askForProfile(Document& document, QWidget* parent) {
    auto* dialog = new QFileDialog(parent, Document::tr("Load a Profile of %1").arg(toQt(profileWriterName)), {},
                                   Document::tr("Traces (*.json);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, &document, &Document::loadProfile);
    dialog->open();
}

}  // namespace netloupe
