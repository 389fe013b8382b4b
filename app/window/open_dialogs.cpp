#include "app/window/open_dialogs.h"

#include <QFileDialog>
#include <QFileInfo>
#include <algorithm>

#include "app/render/qt_types.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

void chooseFiles(MainWindow& window, const QString& title, bool anyFile,
                 const std::function<void(const QStringList&)>& chosen) {
    QStringList patterns;
    for (const Format& format : allFormats()) {
        patterns.append(toQt(format.extensions).replace('.', "*."));
    }
    auto* dialog = new QFileDialog(&window, title, QFileInfo(window.preferences().recentFiles.value(0)).path(),
                                   anyFile ? MainWindow::tr("All files (*)")
                                           : MainWindow::tr("Models (%1);;All files (*)").arg(patterns.join(' ')));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, &window, chosen);
    dialog->open();
}

}  // namespace

void askToOpen(MainWindow& window, const Format* chosen) {
    chooseFiles(window, MainWindow::tr("Open Model"), chosen != nullptr, [&window, chosen](const QStringList& paths) {
        std::ranges::for_each(paths, [&](const QString& path) { window.open({path, chosen}); });
    });
}

void askToCompare(MainWindow& window) {
    const auto askForOther = [&window](const QString& before) {
        chooseFiles(window, MainWindow::tr("Compare %1 With").arg(QFileInfo(before).fileName()), false,
                    [&window, before](const QStringList& paths) { window.compare({before}, {paths[0]}); });
    };
    if (window.currentView() != nullptr) {
        askForOther(window.currentView()->path());
        return;
    }
    chooseFiles(window, MainWindow::tr("Compare Two Models"), false, [&window, askForOther](const QStringList& paths) {
        if (paths.size() > 1) {
            window.compare({paths[0]}, {paths[1]});
        } else {
            askForOther(paths[0]);
        }
    });
}

}  // namespace netloupe
