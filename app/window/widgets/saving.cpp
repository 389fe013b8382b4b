#include "app/window/widgets/saving.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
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
        connect(this, &QProgressDialog::canceled, this, &SaveProgress::stopWriting);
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

    bool isWriting() const { return job_.isRunning(); }
    void stopWriting() {
        job_.cancel();
        deleteLater();
    }

private:
    Job job_;
};

std::vector<SaveProgress*> savesWithin(const QWidget& owner) {
    std::vector<SaveProgress*> saves;
    for (QProgressDialog* dialog : owner.findChildren<QProgressDialog*>()) {
        if (auto* save = dynamic_cast<SaveProgress*>(dialog); save != nullptr && save->isWriting()) {
            saves.push_back(save);
        }
    }
    return saves;
}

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

bool mayCloseAtOnce(QWidget& owner, const std::function<void()>& close) {
    if (savesWithin(owner).empty()) {
        return true;
    }
    auto* question =
        new QMessageBox(QMessageBox::Question, QObject::tr("Close"),
                        QObject::tr("A file is still being written. If you close now, it is not saved."), {}, &owner);
    question->setAttribute(Qt::WA_DeleteOnClose);
    const QPushButton* stop = question->addButton(QObject::tr("Stop and Close"), QMessageBox::DestructiveRole);
    question->setDefaultButton(question->addButton(QObject::tr("Keep Writing"), QMessageBox::RejectRole));
    QObject::connect(
        stop, &QPushButton::clicked, &owner,
        [&owner, close] {
            std::ranges::for_each(savesWithin(owner), &SaveProgress::stopWriting);
            close();
        },
        Qt::QueuedConnection);
    question->open();
    return false;
}

QString fileStemOf(const Model& model) {
    return QFileInfo(QString::fromStdString(model.fileName)).completeBaseName();
}

}  // namespace netloupe
