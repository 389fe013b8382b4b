#include <QMenu>

#include "app/render/qt_types.h"
#include "app/window/dialogs/attachment_dialog.h"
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
    const auto hasOperators = [](const ModelView& view) { return view.document().overlays().has(Topic::Memory); };
    addForView(
        tr("Peak &Memory"), "Ctrl+Shift+M", [](ModelView& view) { view.showTopic(Topic::Memory); }, hasOperators);
    addForView(
        tr("Precision and &Float Islands"), "Ctrl+Shift+P", [](ModelView& view) { view.showTopic(Topic::Precision); },
        hasOperators);
    menu()->addSeparator();
    for (const auto& entry : {std::pair(Topic::Recording, tr("Load &Activations…")),
                              {Topic::NodeData, tr("Load &Node Data…")},
                              {Topic::Support, tr("Load a &Target's Operators…")}}) {
        addForView(
            entry.second, "",
            [topic = entry.first](ModelView& view) { askForAttachment(topic, view.document(), &view); }, hasOperators);
        if (entry.first == Topic::Recording) {
            addForView(
                tr("Load a F&older of Activations…"), "",
                [](ModelView& view) { askForRecordingFolder(view.document(), &view); }, hasOperators);
        }
    }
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
            const ModelView* view = window->currentView();
            action->setChecked(view != nullptr && view->document().heat() == measure &&
                               (measure || !view->document().overlays().colouring()));
        });
    }
    for (const auto& entry : {std::pair(Topic::Precision, tr("precision")),
                              {Topic::Recording, tr("recorded range")},
                              {Topic::NodeData, tr("node data")},
                              {Topic::Support, tr("what the target lacks")}}) {
        const Topic topic = entry.first;
        QAction* action = addForView(
            tr("Colour by %1").arg(entry.second), "", [topic](ModelView& view) { view.document().setColouring(topic); },
            [topic](const ModelView& view) { return view.document().overlays().has(topic); });
        action->setCheckable(true);
        QObject::connect(window, &MainWindow::stateChanged, action, [window, action, topic] {
            const ModelView* view = window->currentView();
            action->setChecked(view != nullptr && !view->document().heat() &&
                               view->document().overlays().colouring() == topic);
        });
    }
}

}  // namespace netloupe
