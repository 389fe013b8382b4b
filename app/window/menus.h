#pragma once

#include <QCoreApplication>

#include "app/window/menu_builder.h"

namespace netloupe {

/// Gives a window its menus, toolbar and keys, and the canvas its context menu. Each long menu has a source file.
class Menus : MenuBuilder {
    Q_DECLARE_TR_FUNCTIONS(MainWindow)

public:
    static void addTo(MainWindow& window);

private:
    explicit Menus(MainWindow& window) : MenuBuilder(window) {}

    void addFileMenu();
    void addGoMenu();
    void addViewMenu();
    void addGroupsMenu();
    void addAnalysisMenu();
    void addHelpMenu();

    /// Of the File menu, and also in the context menu.
    QAction* extract_ = nullptr;
};

}  // namespace netloupe
