#pragma once

#include <QMainWindow>

#include "app/window/tabs/model_view.h"

class QLabel;
class QTabWidget;

namespace netloupe {

class CompareView;
class WelcomePage;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Without `storesPreferences`, nothing is stored.
    /// `openTabs` is called as early as can be, so that models are laid out while the rest of the window is built.
    MainWindow(Preferences preferences, bool storesPreferences, const std::function<void(MainWindow&)>& openTabs = {});

    /// Adds a tab, which loads in the background.
    ModelView* open(const OpenRequest& request);
    CompareView* compare(const OpenRequest& before, const OpenRequest& after);

    /// Opens what was dropped or handed over, which can also be folders and side files.
    void openAny(const QStringList& paths);
    bool isLookingForModels() const { return findModelsJob_.isRunning(); }

    void closeView(QWidget* view);
    /// Null while no model is open. Of a comparison, the side in use.
    ModelView* currentView() const;
    CompareView* currentComparison() const;
    void switchTab(int steps);

    const Preferences& preferences() const { return preferences_; }
    const Theme& theme() const;
    /// Other windows add to the stored list too.
    void takeUpRecentFiles();
    /// Applies the change to every tab, and stores it.
    void changePreferences(const std::function<void(Preferences&)>& change);

signals:
    /// What the actions depend on.
    void stateChanged();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    ModelView* makeView(const OpenRequest& request, QWidget* parent = nullptr);
    void addTab(QWidget* view, const QStringList& paths);
    void updateTitles();
    void updateState();

    Preferences preferences_;
    bool storesPreferences_;
    std::shared_ptr<const SceneMaker> maker_;
    QStackedWidget* pages_;
    WelcomePage* welcome_ = nullptr;
    QTabWidget* tabs_;
    QLabel* status_;
    QLabel* zoom_;
    QStringList pendingPaths_;
    Job findModelsJob_;
};

}  // namespace netloupe
