#include <QMenu>

#include "app/render/qt_types.h"
#include "app/window/dialogs/profile_dialog.h"
#include "app/window/dialogs/sizes_dialog.h"
#include "app/window/menus.h"
#include "app/window/panels/lower_panel.h"

namespace netloupe {

void Menus::addAnalysisMenu() {
    MainWindow* window = this->window();
    startMenu(tr("&Analysis"));
    addForView(tr("&Input Sizes…"), "Ctrl+Shift+S",
               [](ModelView& view) { (new SizesDialog(view.document(), &view))->open(); });
    onToolbar("costs", addForView(tr("Table of &Costs"), "Ctrl+Shift+C",
                                  [](ModelView& view) { view.lowerPanel().showCosts(); }));
    addForView(tr("Load a &Profile…"), "", [](ModelView& view) { askForProfile(view.document(), &view); });
    menu()->addSeparator();
    for (std::size_t index = 0; index <= measureNames.size(); ++index) {
        const std::optional<Measure> measure = index > 0 ? std::optional(idAt<Measure>(index - 1)) : std::nullopt;
        QAction* action = addForView(
            tr("Colour by %1").arg(measure ? toQt(measureNames[index - 1]) : tr("category")),
            QString("Ctrl+%1").arg(index + 1), [measure](ModelView& view) { view.document().setHeat(measure); },
            [measure](const ModelView& view) {
                return measure != Measure::Time || view.explorer().findings()->profile;
            });
        action->setCheckable(true);
        QObject::connect(window, &MainWindow::stateChanged, action, [window, action, measure] {
            action->setChecked(window->currentView() != nullptr && window->currentView()->document().heat() == measure);
        });
    }
}

}  // namespace netloupe
