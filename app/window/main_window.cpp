#include "app/window/main_window.h"

#include <QDragEnterEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QStatusBar>
#include <QTabWidget>
#include <QToolBar>

#include "app/paint/qt_types.h"
#include "app/widgets/icons.h"
#include "app/widgets/look.h"
#include "app/widgets/plain_label.h"
#include "app/window/welcome_page.h"
#include "core/text/display_text.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

QStringList localFilesIn(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            paths.append(url.toLocalFile());
        }
    }
    return paths;
}

}  // namespace

MainWindow::MainWindow(const ViewOptions& options, const Theme& theme)
    : options_(options),
      theme_(&theme),
      maker_(std::make_shared<SceneMaker>()),
      pages_(new QStackedWidget),
      tabs_(new QTabWidget),
      status_(plainLabel({}, "faint")),
      zoom_(plainLabel({}, "faint")) {
    applyLook(theme);
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    resize(1280, 860);

    auto* welcome = new WelcomePage;
    connect(welcome, &WelcomePage::browseRequested, this, &MainWindow::browse);
    connect(welcome, &WelcomePage::fileChosen, this, [this](const QString& path) { open({path}); });
    tabs_->setDocumentMode(true);
    tabs_->setTabsClosable(true);
    tabs_->setMovable(true);
    tabs_->setTabBarAutoHide(true);
    connect(tabs_, &QTabWidget::currentChanged, this, &MainWindow::updateState);
    connect(tabs_, &QTabWidget::tabCloseRequested, this, [this](int index) { closeView(tabs_->widget(index)); });
    pages_->addWidget(welcome);
    pages_->addWidget(tabs_);
    setCentralWidget(pages_);

    statusBar()->setSizeGripEnabled(false);
    status_->setMinimumWidth(1);
    statusBar()->addWidget(status_, 1);
    zoom_->setMinimumWidth(80);
    zoom_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    statusBar()->addPermanentWidget(zoom_);
    addActions();
    updateState();
}

void MainWindow::addActions() {
    QToolBar* tools = addToolBar(tr("Tools"));
    tools->setMovable(false);
    tools->setIconSize({20, 20});
    const auto add = [&](QMenu* menu, const QString& text, const char* icon, const QKeySequence& key, const auto& run) {
        QAction* action = menu->addAction(symbolIcon(icon), text, this, run);
        action->setShortcut(key);
        tools->addAction(action);
        return action;
    };
    QMenu* file = menuBar()->addMenu(tr("&File"));
    add(file, tr("&Open…"), "open", QKeySequence::Open, [this] { browse(); });
    file->addAction(tr("&Quit"), this, &QWidget::close)->setShortcut(Qt::CTRL | Qt::Key_Q);
    tools->addSeparator();

    QMenu* view = menuBar()->addMenu(tr("&View"));
    graphActions_ = {
        add(view, tr("Zoom &Out"), "zoom-out", QKeySequence::ZoomOut, [this] { currentView()->canvas().zoomBy(0.8); }),
        add(view, tr("Zoom &In"), "zoom-in", QKeySequence::ZoomIn, [this] { currentView()->canvas().zoomBy(1.25); }),
        add(view, tr("&Fit"), "fit", Qt::CTRL | Qt::Key_9, [this] { currentView()->canvas().fit(); }),
    };
    tools->addSeparator();
    add(view, tr("Switch &Direction"), "direction", Qt::CTRL | Qt::Key_K, [this] {
        options_.direction = options_.direction == Direction::Down ? Direction::Right : Direction::Down;
        applyPreferences();
    });
    add(view, tr("Switch &Theme"), "theme", Qt::CTRL | Qt::Key_T, [this] {
        theme_ = theme_->isDark ? &Theme::light() : &Theme::dark();
        applyLook(*theme_);
        applyPreferences();
    });
}

ModelView* MainWindow::open(const OpenRequest& request) {
    auto* view = new ModelView(request, options_, maker_);
    view->setTheme(*theme_);
    connect(view, &ModelView::stateChanged, this, &MainWindow::updateState);
    connect(view, &ModelView::closeRequested, this, [this, view] { closeView(view); });
    tabs_->setCurrentIndex(tabs_->addTab(view, withoutMnemonic(view->fileName())));
    tabs_->setTabToolTip(tabs_->currentIndex(), plainTooltip(request.path));
    return view;
}

ModelView* MainWindow::currentView() const {
    return qobject_cast<ModelView*>(tabs_->currentWidget());
}

void MainWindow::browse() {
    QStringList patterns;
    for (const Format& format : allFormats()) {
        patterns.append(toQt(format.extensions).replace('.', "*."));
    }
    auto* dialog =
        new QFileDialog(this, tr("Open Model"), {}, tr("Models (%1);;All files (*)").arg(patterns.join(' ')));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, [this](const QStringList& paths) {
        std::ranges::for_each(paths, [&](const QString& path) { open({path}); });
    });
    dialog->open();
}

void MainWindow::closeView(QWidget* view) {
    tabs_->removeTab(tabs_->indexOf(view));
    view->deleteLater();
}

void MainWindow::applyPreferences() {
    for (ModelView* view : findChildren<ModelView*>()) {
        view->setTheme(*theme_);
        view->setOptions(options_);
    }
}

void MainWindow::updateState() {
    const ModelView* view = currentView();
    const bool hasGraph = view != nullptr && view->hasGraph();
    pages_->setCurrentIndex(view != nullptr ? 1 : 0);
    setWindowTitle(view != nullptr ? view->fileName() + " — Netloupe" : "Netloupe");
    std::ranges::for_each(graphActions_, [&](QAction* action) { action->setEnabled(hasGraph); });
    status_->clear();
    zoom_->clear();
    if (hasGraph) {
        const Scene& scene = *view->canvas().scene();
        const std::string notice = fallbackNotice(scene);
        status_->setText(toQt(scene.model->formatName + " · " + counted(scene.graph().nodes.size(), "node") +
                              (notice.empty() ? "" : " · " + notice)));
        zoom_->setText(QString::number(view->canvas().view().zoom * 100, 'g', 3) + '%');
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFilesIn(*event->mimeData()).isEmpty()) {
        // Accepting a move would let the file manager delete the model.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    for (const QString& path : localFilesIn(*event->mimeData())) {
        open({path});
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

}  // namespace netloupe
