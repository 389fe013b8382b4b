#include <QMenu>
#include <QToolBar>

#include "app/window/menus.h"
#include "app/window/panels/details_panel.h"
#include "app/window/panels/lower_panel.h"
#include "app/window/panels/search_panel.h"

namespace netloupe {

void Menus::addViewMenu() {
    MainWindow* window = this->window();
    startMenu(tr("&View"));
    onToolbar("zoom-out",
              addForView(tr("Zoom &Out"), "Ctrl+-; Shift+Down", [](ModelView& view) { view.canvas().zoomBy(0.8); }));
    onToolbar("zoom-in", addForView(tr("Zoom &In"), "Ctrl++; Ctrl+=; Shift+Up",
                                    [](ModelView& view) { view.canvas().zoomBy(1.25); }));
    addForView(tr("Actual &Size"), "Ctrl+0; Shift+Backspace",
               [](ModelView& view) { view.canvas().zoomBy(1 / view.canvas().view().zoom); });
    onToolbar("fit", inContext(addForView(tr("&Fit"), "Ctrl+9", [](ModelView& view) { view.canvas().fit(); })));
    menu()->addSeparator();
    toolbar()->addSeparator();
    addSwitch(tr("&Weights on Cards"), "Ctrl+I", [](Preferences& stored) -> bool& { return stored.view.showWeights; });
    addSwitch(tr("&Attributes on Cards"), "Ctrl+D",
              [](Preferences& stored) -> bool& { return stored.view.showAttributes; });
    addSwitch(tr("&Names on Cards"), "Ctrl+U", [](Preferences& stored) -> bool& { return stored.view.showNames; });
    onToolbar("direction", add(tr("Switch &Direction"), "Ctrl+K", [window] {
                  window->changePreferences([](Preferences& stored) {
                      stored.view.direction =
                          stored.view.direction == Direction::Down ? Direction::Right : Direction::Down;
                  });
              }));
    onToolbar("theme", add(tr("Switch &Theme"), "Ctrl+T", [window] {
                  window->changePreferences(
                      [window](Preferences& stored) { stored.theme = window->theme().isDark ? "light" : "dark"; });
              }));
    addSwitch(tr("W&heel Zooms"), "Ctrl+M", [](Preferences& stored) -> bool& { return stored.wheelZooms; });
    menu()->addSeparator();
    toolbar()->addSeparator();
    addSwitch(tr("&Minimap"), "", [](Preferences& stored) -> bool& { return stored.showMinimap; });
    addForView(tr("Out&line"), "Ctrl+L", [](ModelView& view) { view.search().setVisible(!view.search().isVisible()); });
    onToolbar("table", addForView(tr("Ta&ble of Weights"), "Ctrl+Shift+I",
                                  [](ModelView& view) { view.lowerPanel().showWeights(); }));
    onToolbar("panel", addSwitch(tr("&Properties Panel"), "F9",
                                 [](Preferences& stored) -> bool& { return stored.showDetails; }));
    addForView(tr("Mod&el Properties"), "Ctrl+Return; Ctrl+Enter", [window](ModelView& view) {
        window->changePreferences([](Preferences& stored) { stored.showDetails = true; });
        view.explorer().select({});
        view.details().showPlace({});
        view.details().show();
    });
}

}  // namespace netloupe
