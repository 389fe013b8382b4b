#pragma once

namespace netloupe {

class MainWindow;

/// Gives the window its menus, toolbar and keys, and the canvas its context menu.
void addMenus(MainWindow& window);

}  // namespace netloupe
