#include "app/window/menus.h"

#include <QApplication>
#include <QClipboard>
#include <QMessageBox>

#include "app/render/qt_types.h"
#include "app/window/dialogs/export_dialog.h"
#include "app/window/dialogs/extract_dialog.h"
#include "app/window/dialogs/profile_dialog.h"
#include "app/window/dialogs/sizes_dialog.h"
#include "app/window/menu_builder.h"
#include "app/window/navigation/canvas_input.h"
#include "app/window/panels/details_panel.h"
#include "app/window/panels/lower_panel.h"
#include "app/window/panels/search_panel.h"
#include "app/window/tabs/compare_view.h"
#include "app/window/widgets/icons.h"
#include "app/window/widgets/plain_label.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"
#include "formats/registry.h"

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

class Menus : MenuBuilder {
    Q_DECLARE_TR_FUNCTIONS(MainWindow)

public:
    using MenuBuilder::MenuBuilder;

    void addFileMenu() {
        MainWindow* window = this->window();
        startMenu(tr("&File"));
        onToolbar("open", add(tr("&Open…"), "Ctrl+O", [window] { window->browse(); }));
        QMenu* formats = menu()->addMenu(tr("Open &As"));
        for (const Format& format : allFormats()) {
            formats->addAction(toQt(format.name) + "…", window, [window, &format] { window->browse(&format); });
        }
        QMenu* recent = menu()->addMenu(tr("Open &Recent"));
        QObject::connect(recent, &QMenu::aboutToShow, window, [window, recent] {
            recent->clear();
            for (const QString& path : window->preferences().recentFiles) {
                recent->addAction(withoutMnemonic(toQt(shortened(path.toStdString(), 80))), window,
                                  [window, path] { window->open({path}); });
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
        onToolbar(
            "export", addForView(tr("&Export Picture…"), "Ctrl+Shift+E", [](ModelView& view) {
                (new ExportDialog(view.explorer(), nodeSetsOf(view.explorer(), view.highlighter()), &view))->open();
            }));
        extract_ = addForView(
            tr("E&xtract a Part…"), "Ctrl+Shift+X",
            [](ModelView& view) {
                (new ExtractDialog(view.explorer(), nodeSetsOf(view.explorer(), view.highlighter()), &view))->open();
            },
            [](const ModelView& view) { return canExtractFrom(*view.model()); });
        add(tr("Co&mpare…"), "Ctrl+Shift+O", [window] { window->browseToCompare(); });
        menu()->addSeparator();
        add(tr("&Close Tab"), "Ctrl+W", [window] { window->closeView(window->currentView()); });
        add(tr("&Quit"), "Ctrl+Q", [window] { window->close(); });
        toolbar()->addSeparator();
    }

    void addGoMenu() {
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
            tr("Trace &Upstream"), "Ctrl+Up", [](ModelView& view) { view.highlighter().trace(Flow::Upstream); },
            canTrace));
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
        for (const int steps : {1, -1}) {
            addForView(
                steps > 0 ? tr("Next C&hange") : tr("P&revious Change"), steps > 0 ? "F8" : "Shift+F8",
                [window, steps](ModelView&) { window->currentComparison()->step(steps); },
                [window](const ModelView&) { return window->currentComparison() != nullptr; });
        }
        menu()->addSeparator();
        add(tr("Next &Tab"), "Ctrl+PgDown", [window] { window->switchTab(1); });
        add(tr("Pre&vious Tab"), "Ctrl+PgUp", [window] { window->switchTab(-1); });
        toolbar()->addSeparator();
    }

    void addViewMenu() {
        MainWindow* window = this->window();
        startMenu(tr("&View"));
        onToolbar("zoom-out", addForView(tr("Zoom &Out"), "Ctrl+-; Shift+Down",
                                         [](ModelView& view) { view.canvas().zoomBy(0.8); }));
        onToolbar("zoom-in", addForView(tr("Zoom &In"), "Ctrl++; Ctrl+=; Shift+Up",
                                        [](ModelView& view) { view.canvas().zoomBy(1.25); }));
        addForView(tr("Actual &Size"), "Ctrl+0; Shift+Backspace",
                   [](ModelView& view) { view.canvas().zoomBy(1 / view.canvas().view().zoom); });
        onToolbar("fit", inContext(addForView(tr("&Fit"), "Ctrl+9", [](ModelView& view) { view.canvas().fit(); })));
        menu()->addSeparator();
        toolbar()->addSeparator();
        addSwitch(tr("&Weights on Cards"), "Ctrl+I",
                  [](Preferences& stored) -> bool& { return stored.view.showWeights; });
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
        addForView(tr("Out&line"), "Ctrl+L",
                   [](ModelView& view) { view.search().setVisible(!view.search().isVisible()); });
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

    void addGroupsMenu() {
        startMenu(tr("G&roups"));
        const auto addGrouping = [&](const QString& text, const QString& keys, Grouping grouping) {
            addForView(text, keys, [grouping](ModelView& view) { view.explorer().setGrouping(grouping); });
        };
        addGrouping(tr("&Automatic"), "Ctrl+G", {Grouping::Auto});
        addGrouping(tr("&No Groups"), "Ctrl+Shift+G", {Grouping::None});
        menu()->addSeparator();
        addGrouping(tr("&Close All"), "Alt+0", {Grouping::Depth, 0});
        for (int depth = 1; depth <= 4; ++depth) {
            addGrouping(tr("Open to Depth &%1").arg(depth), QString("Alt+%1").arg(depth), {Grouping::Depth, depth});
        }
        addGrouping(tr("&Open All"), "Alt+9", {Grouping::Depth, INT_MAX});
        menu()->addSeparator();
        addSwitch(tr("Fold Constant C&hains"), "",
                  [](Preferences& stored) -> bool& { return stored.view.foldConstants; });
        addSwitch(tr("Fold &Shape Arithmetic"), "",
                  [](Preferences& stored) -> bool& { return stored.view.foldShapes; });
        addSwitch(tr("Fold &Quantize/Dequantize Pairs"), "",
                  [](Preferences& stored) -> bool& { return stored.view.foldQuantization; });
    }

    void addAnalysisMenu() {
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
                action->setChecked(window->currentView() != nullptr &&
                                   window->currentView()->document().heat() == measure);
            });
        }
    }

    void addHelpMenu() {
        MainWindow* window = this->window();
        startMenu(tr("&Help"));
        add(tr("&About Netloupe"), "", [window] {
            auto* box = new QMessageBox(
                QMessageBox::NoIcon, tr("About Netloupe"),
                tr("Netloupe %1\n\nA viewer for neural-network models, built with Qt and Graphviz.\nMIT licence.")
                    .arg(NETLOUPE_VERSION),
                QMessageBox::Close, window);
            box->setIconPixmap(applicationIcon().pixmap(64));
            box->setAttribute(Qt::WA_DeleteOnClose);
            box->open();
        });
    }

private:
    QAction* extract_ = nullptr;
};

}  // namespace

void addMenus(MainWindow& window) {
    Menus menus(window);
    menus.addFileMenu();
    menus.addGoMenu();
    menus.addViewMenu();
    menus.addGroupsMenu();
    menus.addAnalysisMenu();
    menus.addHelpMenu();
}

}  // namespace netloupe
