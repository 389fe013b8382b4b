#include "app/window/dialogs/attachment_dialog.h"

#include <QFileDialog>

namespace netloupe {
namespace {

QFileDialog* attachmentDialog(Topic topic, const QString& title, Document& document, QWidget* parent) {
    auto* dialog = new QFileDialog(parent, title.arg(document.fileName()), QFileInfo(document.request().path).path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, &document,
                     [&document, topic](const QString& path) { document.overlays().load(topic, path); });
    return dialog;
}

}  // namespace

void askForAttachment(Topic topic, Document& document, QWidget* parent) {
    std::pair texts(Document::tr("Load the Activations of %1"), Document::tr("All files (*)"));
    if (topic == Topic::NodeData) {
        texts = {Document::tr("Load Node Data for %1"),
                 Document::tr("Tables (*.csv *.tsv *.txt *.json);;All files (*)")};
    } else if (topic == Topic::Support) {
        texts.first = Document::tr("Load the Operators of a Target for %1");
    }
    QFileDialog* dialog = attachmentDialog(topic, texts.first, document, parent);
    dialog->setNameFilter(texts.second);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askForRecordingFolder(Document& document, QWidget* parent) {
    QFileDialog* dialog =
        attachmentDialog(Topic::Recording, Document::tr("Load a Folder of Activations of %1"), document, parent);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

}  // namespace netloupe
