#include "app/window/widgets/saving.h"

#include <QFileDialog>
#include <QProgressDialog>
#include <QRegularExpression>

#include "app/files/overwrite_guard.h"
#include "app/render/qt_paths.h"
#include "app/window/widgets/dialogs.h"
#include "app/window/widgets/job.h"
#include "app/window/widgets/plain_label.h"

namespace netloupe {
namespace {

class SaveProgress : public QProgressDialog {
public:
    SaveProgress(QWidget* parent, const SaveRequest& request, const QString& path)
        : QProgressDialog({}, tr("Cancel"), 0, 1000, parent) {
        setWindowTitle(request.title);
        setLabel(plainLabel(tr("Writing %1…").arg(QFileInfo(path).fileName())));
        setMinimumDuration(400);
        setValue(0);
        connect(this, &QProgressDialog::canceled, this, &QObject::deleteLater);
        job_.onProgress = [this](double share) { setValue(std::min(qRound(share * 1000), 999)); };
        job_.onFailure = [this, parent](const QString& explanation) {
            showProblem(parent, windowTitle(), explanation);
            deleteLater();
        };
        const auto write = [request, file = pathFromQt(path)](const Progress& progress) {
            refuseToOverwrite(*request.model, file);
            request.write(file, progress);
            return true;
        };
        job_.start(write, [this, written = request.written](bool) {
            deleteLater();
            if (written) {
                written();
            }
        });
    }

private:
    Job job_;
};

QString extensionIn(const QString& filter) {
    return filter.section("*.", 1, 1).section(')', 0, 0);
}

}  // namespace

void askAndSave(QWidget* parent, const SaveRequest& request) {
    static const QRegularExpression unsafe(R"([^\w.\-]+)", QRegularExpression::UseUnicodePropertiesOption);
    const QString name =
        QString(request.suggestedName).replace(unsafe, "_").right(100) + '.' + extensionIn(request.filters);
    auto* dialog =
        new QFileDialog(parent, request.title,
                        QFileInfo(QString::fromStdString(request.model->path)).dir().filePath(name), request.filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(extensionIn(request.filters));
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [dialog](const QString& filter) { dialog->setDefaultSuffix(extensionIn(filter)); });
    QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                     [parent, request](const QString& path) { new SaveProgress(parent, request, path); });
    dialog->open();
}

QString fileStemOf(const Model& model) {
    return QFileInfo(QString::fromStdString(model.fileName)).completeBaseName();
}

}  // namespace netloupe
