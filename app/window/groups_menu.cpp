#include <QMenu>
#include <climits>

#include "app/window/menus.h"

namespace netloupe {

void Menus::addGroupsMenu() {
    startMenu(tr("G&roups"));
    const auto addGrouping = [&](const QString& text, const QString& keys, Grouping grouping) {
        addForView(text, keys, [grouping](ModelView& view) { view.explorer().setGrouping(grouping); });
    };
    onToolbar("layers", inContext(addForView(tr("Switch &Layers and Operators"), "Ctrl+E",
                                             [](ModelView& view) { view.explorer().switchDetail(); })));
    menu()->addSeparator();
    addGrouping(tr("&Automatic"), "Ctrl+G", {Grouping::Auto});
    addGrouping(tr("&No Groups"), "Ctrl+Shift+G", {Grouping::None});
    menu()->addSeparator();
    addGrouping(tr("&Close All"), "Alt+0", {Grouping::Depth, 0});
    for (int depth = 1; depth <= 4; ++depth) {
        addGrouping(tr("Open to Depth &%1").arg(depth), QString("Alt+%1").arg(depth), {Grouping::Depth, depth});
    }
    addGrouping(tr("&Open All"), "Alt+9", {Grouping::Depth, INT_MAX});
    menu()->addSeparator();
    addSwitch(tr("Fold Constant C&hains"), "", [](Preferences& stored) -> bool& { return stored.view.foldConstants; });
    addSwitch(tr("Fold &Shape Arithmetic"), "", [](Preferences& stored) -> bool& { return stored.view.foldShapes; });
    addSwitch(tr("Fold &Quantize/Dequantize Pairs"), "",
              [](Preferences& stored) -> bool& { return stored.view.foldQuantization; });
}

}  // namespace netloupe
