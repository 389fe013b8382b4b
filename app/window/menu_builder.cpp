#include "app/window/menu_builder.h"

#include <QMenuBar>

#include "app/window/widgets/icons.h"

namespace netloupe {

MenuBuilder::MenuBuilder(MainWindow& window)
    : window_(&window), toolbar_(window.addToolBar(MainWindow::tr("Tools"))), contextMenu_(new QMenu(&window)) {
    toolbar_->setMovable(false);
    toolbar_->setIconSize({20, 20});
    toolbar_->toggleViewAction()->setVisible(false);
    contextMenu_->setObjectName("canvasMenu");
}

void MenuBuilder::startMenu(const QString& title) {
    menu_ = window_->menuBar()->addMenu(title);
}

QAction* MenuBuilder::add(const QString& text, const QString& keys, const std::function<void()>& run) {
    QAction* action = menu_->addAction(text, window_, run);
    action->setShortcuts(keys.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(keys));
    return action;
}

QAction* MenuBuilder::addForView(const QString& text, const QString& keys, const std::function<void(ModelView&)>& run,
                                 const Condition& condition) {
    MainWindow* window = window_;
    QAction* action = add(text, keys, [window, run] { run(*window->currentView()); });
    QObject::connect(window, &MainWindow::stateChanged, action, [window, action, condition] {
        const ModelView* view = window->currentView();
        action->setEnabled(view != nullptr && view->hasGraph() && (!condition || condition(*view)));
    });
    return action;
}

QAction* MenuBuilder::addSwitch(const QString& text, const QString& keys, bool& (*setting)(Preferences&)) {
    MainWindow* window = window_;
    QAction* action = add(text, keys, [window, setting] {
        window->changePreferences([setting](Preferences& stored) { setting(stored) = !setting(stored); });
    });
    action->setCheckable(true);
    QObject::connect(window, &MainWindow::stateChanged, action, [window, action, setting] {
        Preferences current = window->preferences();
        action->setChecked(setting(current));
    });
    return action;
}

void MenuBuilder::onToolbar(const char* icon, QAction* action) {
    action->setIcon(symbolIcon(icon));
    action->setToolTip(action->toolTip() + " (" + action->shortcut().toString(QKeySequence::NativeText) + ')');
    toolbar_->addAction(action);
}

QAction* MenuBuilder::inContext(QAction* action) {
    contextMenu_->addAction(action);
    return action;
}

}  // namespace netloupe
