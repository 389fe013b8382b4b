#pragma once

#include <QMainWindow>

#include "app/window/model_view.h"

class QLabel;
class QTabWidget;

namespace netloupe {

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(const ViewOptions& options, const Theme& theme);

    /// Adds a tab, which loads in the background.
    ModelView* open(const OpenRequest& request);
    /// Null while no model is open.
    ModelView* currentView() const;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addActions();
    void browse();
    void closeView(QWidget* view);
    void applyPreferences();
    void updateState();

    ViewOptions options_;
    const Theme* theme_;
    std::shared_ptr<const SceneMaker> maker_;
    QStackedWidget* pages_;
    QTabWidget* tabs_;
    QLabel* status_;
    QLabel* zoom_;
    QList<QAction*> graphActions_;
};

}  // namespace netloupe
