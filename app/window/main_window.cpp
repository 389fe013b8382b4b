#include "app/window/main_window.h"

#include <QCloseEvent>
#include <QScreen>
#include <QStatusBar>
#include <QTabWidget>
#include <algorithm>

#include "app/render/qt_paths.h"
#include "app/render/qt_types.h"
#include "app/window/drop_target.h"
#include "app/window/menus.h"
#include "app/window/open_dialogs.h"
#include "app/window/path_titles.h"
#include "app/window/tabs/compare_view.h"
#include "app/window/welcome_page.h"
#include "app/window/widgets/escaping.h"
#include "app/window/widgets/icons.h"
#include "app/window/widgets/look.h"
#include "app/window/widgets/plain_label.h"
#include "app/window/widgets/saving.h"
#include "core/pages/captions.h"
#include "formats/model_finder.h"

namespace netloupe {

namespace {

QString statusOf(const ModelView& view) {
    const Scene& scene = *view.canvas().scene();
    QStringList parts{toQt(sceneCaption(scene))};
    if (!view.reloadProblem().isEmpty()) {
        parts.append("this is the last version that could be read: " + view.reloadProblem());
    } else if (const std::string notice = fallbackNotice(scene); !notice.empty()) {
        parts.append(toQt(notice));
    }
    return parts.join(" · ");
}

std::vector<ModelView*> viewsIn(QWidget* tab) {
    if (const auto* comparison = qobject_cast<CompareView*>(tab)) {
        return {comparison->side(0), comparison->side(1)};
    }
    return {qobject_cast<ModelView*>(tab)};
}

}  // namespace

MainWindow::MainWindow(Preferences preferences, bool storesPreferences,
                       const std::function<void(MainWindow&)>& openTabs)
    : preferences_(std::move(preferences)),
      storesPreferences_(storesPreferences),
      maker_(std::make_shared<SceneMaker>()),
      pages_(new QStackedWidget),
      tabs_(new QTabWidget),
      status_(plainLabel({}, "faint")),
      zoom_(plainLabel({}, "faint")) {
    applyLook(theme());
    connect(new DropTarget(*this), &DropTarget::dropped, this, &MainWindow::openAny);
    // The rest is for the window's frame.
    resize(QSize(1280, 860).boundedTo(screen()->availableSize() * 0.94));
    restoreGeometry(preferences_.geometry);

    tabs_->setDocumentMode(true);
    tabs_->setTabsClosable(true);
    tabs_->setMovable(true);
    tabs_->setTabBarAutoHide(true);
    connect(tabs_, &QTabWidget::currentChanged, this, &MainWindow::updateState);
    connect(tabs_, &QTabWidget::tabCloseRequested, this, [this](int index) { closeView(tabs_->widget(index)); });

    pages_->addWidget(tabs_);
    setCentralWidget(pages_);

    if (openTabs) {
        openTabs(*this);
        Job::deliverResults();
    }

    setWindowIcon(applicationIcon());
    statusBar()->setSizeGripEnabled(false);
    status_->setMinimumWidth(1);
    statusBar()->addWidget(status_, 1);
    zoom_->setMinimumWidth(80);
    zoom_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    statusBar()->addPermanentWidget(zoom_);
    Menus::addTo(*this);
    if (openTabs) {
        Job::deliverResults();
    }
    // Later, so that no welcome page is made for a window that opens with a model.
    QMetaObject::invokeMethod(this, &MainWindow::updateState, Qt::QueuedConnection);
}

const Theme& MainWindow::theme() const {
    if (preferences_.theme == "dark") {
        return Theme::dark();
    }
    return preferences_.theme == "light" ? Theme::light() : desktopTheme();
}

ModelView* MainWindow::makeView(const OpenRequest& request, QWidget* parent) {
    auto* view = new ModelView(request, preferences_, theme(), maker_, parent);
    connect(view, &ModelView::opened, this,
            [this, view] { changePreferences([&](Preferences& stored) { stored.addRecentFile(view->path()); }); });
    connect(view, &ModelView::detailsResized, this, [this](int width) { preferences_.detailsWidth = width; });
    connect(view, &ModelView::stateChanged, this, &MainWindow::updateState);
    connect(view, &ModelView::closeRequested, this, [this, view] { closeView(view); });
    connect(view, &ModelView::openRequested, this, [this, view](const QString& path) {
        OpenRequest chosen = view->document().request();
        chosen.path = path;
        open(chosen);
    });
    return view;
}

CompareView* MainWindow::compare(const OpenRequest& before, const OpenRequest& after) {
    auto* view = new CompareView({makeView(before), makeView(after)});
    connect(view, &CompareView::stateChanged, this, &MainWindow::updateState);
    addTab(view, {before.path, after.path});
    return view;
}

ModelView* MainWindow::open(const OpenRequest& request) {
    // Made where the tabs keep their pages, it need not be moved there and styled again.
    ModelView* view = makeView(request, tabs_->findChild<QStackedWidget*>(QString(), Qt::FindDirectChildrenOnly));
    addTab(view, {request.path});
    return view;
}

void MainWindow::addTab(QWidget* view, const QStringList& paths) {
    tabs_->setCurrentIndex(tabs_->addTab(view, {}));
    tabs_->setTabToolTip(tabs_->currentIndex(), plainTooltip(toQt(pathFromQt(paths.join('\n')))));
    updateTitles();
}

/// A title depends on which other files are open.
void MainWindow::updateTitles() {
    QStringList paths;
    for (int tab = 0; tab < tabs_->count(); ++tab) {
        std::ranges::for_each(viewsIn(tabs_->widget(tab)), [&](const ModelView* view) { paths.append(view->path()); });
    }
    QStringList titles = titlesOfPaths(paths);
    for (int tab = 0; tab < tabs_->count(); ++tab) {
        QStringList ofTab;
        for (ModelView* view : viewsIn(tabs_->widget(tab))) {
            ofTab.append(titles.takeFirst());
            view->setWindowTitle(ofTab.last());
        }
        tabs_->setTabText(tab, withoutMnemonic(ofTab.join(" → ")));
    }
    updateState();
}

ModelView* MainWindow::currentView() const {
    return currentComparison() != nullptr ? currentComparison()->activeSide()
                                          : qobject_cast<ModelView*>(tabs_->currentWidget());
}

CompareView* MainWindow::currentComparison() const {
    return qobject_cast<CompareView*>(tabs_->currentWidget());
}

void MainWindow::switchTab(int steps) {
    if (tabs_->count() > 0) {
        tabs_->setCurrentIndex((tabs_->currentIndex() + steps + tabs_->count()) % tabs_->count());
    }
}

void MainWindow::openAny(const QStringList& paths) {
    // Starting the job again drops its earlier run, so that run's paths are taken along.
    pendingPaths_ += paths;
    std::vector<std::string> all;
    std::ranges::transform(pendingPaths_, std::back_inserter(all), pathFromQt);
    findModelsJob_.start([all](const Progress& progress) { return findModels(all, progress); },
                         [this](const std::vector<std::string>& models) {
                             pendingPaths_.clear();
                             std::ranges::for_each(models, [&](const std::string& model) { open({pathToQt(model)}); });
                         });
}

void MainWindow::closeView(QWidget* view) {
    while (view != nullptr && tabs_->indexOf(view) < 0) {
        view = view->parentWidget();
    }
    if (view != nullptr && mayCloseAtOnce(*view, [this, view] { closeView(view); })) {
        tabs_->removeTab(tabs_->indexOf(view));
        view->deleteLater();
        updateTitles();
    }
}

void MainWindow::takeUpRecentFiles() {
    if (storesPreferences_) {
        preferences_.recentFiles = Preferences::load().recentFiles;
    }
}

void MainWindow::changePreferences(const std::function<void(Preferences&)>& change) {
    takeUpRecentFiles();
    const Preferences before = preferences_;
    change(preferences_);
    if (storesPreferences_) {
        preferences_.store(before);
    }
    if (preferences_.theme != before.theme) {
        applyLook(theme());
    }
    for (ModelView* view : findChildren<ModelView*>()) {
        view->apply(preferences_, theme());
    }
    updateState();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!mayCloseAtOnce(*this, [this] { close(); })) {
        event->ignore();
        return;
    }
    // Only what changes is stored, and the width has changed unseen while the splitter was dragged.
    const int width = std::exchange(preferences_.detailsWidth, 0);
    changePreferences([&](Preferences& stored) {
        stored.geometry = saveGeometry();
        stored.detailsWidth = width;
    });
}

void MainWindow::updateState() {
    const ModelView* view = currentView();
    const bool hasGraph = view != nullptr && view->hasGraph();
    if (view == nullptr && welcome_ == nullptr) {
        welcome_ = new WelcomePage;
        connect(welcome_, &WelcomePage::browseRequested, this, [this] { askToOpen(*this); });
        connect(welcome_, &WelcomePage::fileChosen, this, [this](const QString& path) { open({path}); });
        pages_->addWidget(welcome_);
    }
    if (view == nullptr) {
        welcome_->setRecentFiles(preferences_.recentFiles);
    }
    pages_->setCurrentIndex(view != nullptr ? 0 : 1);
    setWindowTitle(view != nullptr ? view->windowTitle() + " — Netloupe" : "Netloupe");
    emit stateChanged();
    status_->clear();
    zoom_->clear();
    if (hasGraph) {
        status_->setText(statusOf(*view));
        zoom_->setText(QString::number(view->canvas().view().zoom * 100, 'g', 3) + '%');
    }
}

}  // namespace netloupe
