#pragma once

#include <QMenu>
#include <QToolBar>
#include <functional>

#include "app/window/main_window.h"

namespace netloupe {

/// Adds actions to a window's menus, its toolbar and the canvas's context menu, and keeps them enabled and checked.
class MenuBuilder {
public:
    using Condition = std::function<bool(const ModelView&)>;

    explicit MenuBuilder(MainWindow& window);

    MainWindow* window() const { return window_; }
    QToolBar* toolbar() const { return toolbar_; }
    QMenu* contextMenu() const { return contextMenu_; }
    /// The one that takes the actions which are added next.
    QMenu* menu() const { return menu_; }
    void startMenu(const QString& title);
    void continueIn(QMenu* menu) { menu_ = menu; }

    /// Alternative `keys` are separated by "; ".
    QAction* add(const QString& text, const QString& keys, const std::function<void()>& run);
    /// Enabled only while a graph is on show and the condition holds.
    QAction* addForView(const QString& text, const QString& keys, const std::function<void(ModelView&)>& run,
                        const Condition& condition = {});
    QAction* addSwitch(const QString& text, const QString& keys, bool& (*setting)(Preferences&));

    void onToolbar(const char* icon, QAction* action);
    QAction* inContext(QAction* action);

private:
    MainWindow* window_;
    QToolBar* toolbar_;
    QMenu* contextMenu_;
    QMenu* menu_ = nullptr;
};

}  // namespace netloupe
