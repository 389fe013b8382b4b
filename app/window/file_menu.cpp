#include <QMenu>
#include <QToolBar>

#include "app/render/qt_paths.h"
#include "app/render/qt_types.h"
#include "app/window/dialogs/export_dialog.h"
#include "app/window/dialogs/extract_dialog.h"
#include "app/window/menus.h"
#include "app/window/open_dialogs.h"
#include "app/window/path_titles.h"
#include "app/window/tabs/compare_view.h"
#include "app/window/widgets/escaping.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

/// `comparison` may be null.
void askToExport(ModelView& view, const CompareView* comparison) {
    auto* dialog = new ExportDialog(view.explorer(), nodeSetsOf(view.explorer(), view.highlighter()), &view);
    if (comparison != nullptr && comparison->results()) {
        dialog->offerComparison({&comparison->side(0)->explorer(), &comparison->side(1)->explorer()},
                                comparison->results());
    }
    dialog->open();
}

}  // namespace

void Menus::addFileMenu() {
    MainWindow* window = this->window();
    startMenu(tr("&File"));
    onToolbar("open", add(tr("&Open…"), "Ctrl+O", [window] { askToOpen(*window); }));
    QMenu* formats = menu()->addMenu(tr("Open &As"));
    for (const Format& format : allFormats()) {
        formats->addAction(toQt(format.name) + "…", window, [window, &format] { askToOpen(*window, &format); });
    }
    QMenu* recent = menu()->addMenu(tr("Open &Recent"));
    recent->setToolTipsVisible(true);
    QObject::connect(recent, &QMenu::aboutToShow, window, [window, recent] {
        recent->clear();
        window->takeUpRecentFiles();
        QStringList titles = titlesOfPaths(window->preferences().recentFiles);
        for (const QString& path : window->preferences().recentFiles) {
            QAction* action = recent->addAction(withoutMnemonic(titles.takeFirst()), window,
                                                [window, path] { window->open({path}); });
            action->setToolTip(plainTooltip(toQt(pathFromQt(path))));
        }
        recent->addSeparator();
        recent->addAction(tr("Clear the List"), window, [window] {
            window->changePreferences([](Preferences& stored) { stored.recentFiles.clear(); });
        });
    });
    add(tr("Re&load"), "F5; Ctrl+R", [window] {
        if (ModelView* view = window->currentView()) {
            view->document().read();
        }
    });
    menu()->addSeparator();
    onToolbar("export", addForView(tr("&Export Picture…"), "Ctrl+Shift+E",
                                   [window](ModelView& view) { askToExport(view, window->currentComparison()); }));
    extract_ = addForView(
        tr("E&xtract a Part…"), "Ctrl+Shift+X",
        [](ModelView& view) {
            (new ExtractDialog(view.explorer(), nodeSetsOf(view.explorer(), view.highlighter()), &view))->open();
        },
        [](const ModelView& view) { return canExtractFrom(*view.model()); });
    add(tr("Co&mpare…"), "Ctrl+Shift+O", [window] { askToCompare(*window); });
    menu()->addSeparator();
    add(tr("&Close Tab"), "Ctrl+W", [window] { window->closeView(window->currentView()); });
    add(tr("&Quit"), "Ctrl+Q", [window] { window->close(); });
    toolbar()->addSeparator();
}

}  // namespace netloupe
