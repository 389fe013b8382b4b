#include "app/window/menus.h"

#include <QMessageBox>

#include "app/window/widgets/icons.h"

namespace netloupe {

void Menus::addTo(MainWindow& window) {
    Menus menus(window);
    menus.addFileMenu();
    menus.addGoMenu();
    menus.addViewMenu();
    menus.addGroupsMenu();
    menus.addAnalysisMenu();
    menus.addHelpMenu();
}

void Menus::addHelpMenu() {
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

}  // namespace netloupe
