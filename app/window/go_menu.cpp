#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QToolBar>

#include "app/render/qt_types.h"
#include "app/window/menus.h"
#include "app/window/navigation/canvas_input.h"
#include "app/window/panels/search_panel.h"
#include "app/window/tabs/compare_view.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

bool hasSelection(const ModelView& view) {
    return view.explorer().hasSelection();
}

bool canTrace(const ModelView& view) {
    return view.explorer().canTrace();
}

void copySelectedName(const ModelView& view) {
    const Place& place = view.explorer().selection();
    const Graph& graph = (*view.model())[place.graph];
    QGuiApplication::clipboard()->setText(toQt(placeTitle(graph, place)));
}

}  // namespace

void Menus::addGoMenu() {
    MainWindow* window = this->window();
    startMenu(tr("&Go"));
    onToolbar("back", addForView(
                          tr("&Back"), "Alt+Left; Backspace", [](ModelView& view) { view.explorer().goBack(); },
                          [](const ModelView& view) { return view.explorer().canGoBack(); }));
    onToolbar("forward", addForView(
                             tr("&Forward"), "Alt+Right", [](ModelView& view) { view.explorer().goForward(); },
                             [](const ModelView& view) { return view.explorer().canGoForward(); }));
    onToolbar("search", addForView(tr("&Search…"), "Ctrl+F", [](ModelView& view) { view.search().begin(); }));
    addForView(tr("Search for the &Pasted Name"), "Ctrl+V",
               [](ModelView& view) { view.search().begin(QGuiApplication::clipboard()->text()); });
    menu()->addSeparator();
    inContext(addForView(tr("&Enter the Group or Subgraph"), "Alt+Down",
                         [](ModelView& view) { enterSelection(view.explorer()); }));
    inContext(addForView(tr("&Leave the Group or Subgraph"), "Alt+Up",
                         [](ModelView& view) { leaveSelection(view.explorer()); }));
    menu()->addSeparator();
    contextMenu()->addSeparator();
    inContext(addForView(
        tr("Trace &Upstream"), "Ctrl+Up", [](ModelView& view) { view.highlighter().trace(Flow::Upstream); }, canTrace));
    inContext(addForView(
        tr("Trace &Downstream"), "Ctrl+Down", [](ModelView& view) { view.highlighter().trace(Flow::Downstream); },
        canTrace));
    QMenu* outer = menu();
    continueIn(outer->addMenu(tr("Show Only the &Neighbourhood")));
    for (const int steps : {1, 3, 6, 12}) {
        addForView(
            toQt(counted(steps, "Step")), steps == 3 ? "Ctrl+N" : "",
            [steps](ModelView& view) { view.explorer().showNeighbourhood(steps); }, canTrace);
    }
    contextMenu()->addMenu(menu());
    continueIn(outer);
    addForView(tr("&Clear"), "Esc", [](ModelView& view) { view.escape(); });
    contextMenu()->addSeparator();
    inContext(addForView(tr("Copy the N&ame"), "Ctrl+C", copySelectedName, hasSelection));
    inContext(extract_);
    menu()->addSeparator();
    const auto isComparing = [window](const ModelView&) { return window->currentComparison() != nullptr; };
    addForView(
        tr("Next C&hange"), "F8", [window](ModelView&) { window->currentComparison()->step(1); }, isComparing);
    addForView(
        tr("P&revious Change"), "Shift+F8", [window](ModelView&) { window->currentComparison()->step(-1); },
        isComparing);
    menu()->addSeparator();
    add(tr("Next &Tab"), "Ctrl+PgDown", [window] { window->switchTab(1); });
    add(tr("Pre&vious Tab"), "Ctrl+PgUp", [window] { window->switchTab(-1); });
    toolbar()->addSeparator();
}

}  // namespace netloupe
