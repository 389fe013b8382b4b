#include "app/window/tabs/model_view.h"

#include <QSplitter>

#include "app/render/qt_types.h"
#include "app/window/navigation/canvas_input.h"
#include "app/window/panels/details_panel.h"
#include "app/window/panels/location_bar.h"
#include "app/window/panels/lower_panel.h"
#include "app/window/panels/outline_panel.h"
#include "app/window/panels/search_panel.h"
#include "app/window/tabs/banner.h"
#include "app/window/tabs/notice_page.h"
#include "app/window/widgets/dialogs.h"
#include "app/window/widgets/layouts.h"
#include "core/text/display_text.h"

namespace netloupe {

ModelView::ModelView(OpenRequest request, const Preferences& preferences, const Theme& theme,
                     std::shared_ptr<const SceneMaker> maker, QWidget* parent)
    : QStackedWidget(parent),
      document_(new Document(std::move(request), this)),
      notice_(new NoticePage),
      banner_(new Banner),
      canvas_(new Canvas),
      explorer_(new Explorer(*document_, *canvas_, std::move(maker), preferences.view, this)),
      highlighter_(new Highlighter(*explorer_, this)),
      details_(new DetailsPanel(*explorer_)),
      search_(new SearchPanel(*explorer_)),
      lowerPanel_(new LowerPanel(*document_, *explorer_)) {
    showReading();
    arrangePanels(preferences.detailsWidth);
    apply(preferences, theme);
    connectDocument();
    connectOverlays();
    connectCanvas();
    connect(notice_, &NoticePage::dismissed, this, &ModelView::closeRequested);
    connect(banner_, &Banner::actionChosen, this, &ModelView::followBanner);
    connect(notice_, &NoticePage::chosen, this, &ModelView::openRequested);
    connect(explorer_, &Explorer::changed, this, &ModelView::stateChanged);
    connect(explorer_, &Explorer::failed, this, &ModelView::fail);
    connect(explorer_, &Explorer::sceneChanged, this, &ModelView::showFirstScene);
    connect(highlighter_, &Highlighter::failed, this, &ModelView::fail);
    connect(details_, &DetailsPanel::tensorChosen, lowerPanel_, &LowerPanel::inspect);
}

/// From the outside in, because Qt styles a widget and all within it anew whenever it gets a parent.
void ModelView::arrangePanels(int detailsWidth) {
    QSplitter* rows = splitterOf(Qt::Vertical, {});
    addWidget(notice_);
    addWidget(stackOf(banner_, rows));
    QSplitter* columns = splitterOf(Qt::Horizontal, {});
    fillSplitter(*rows, {columns, lowerPanel_}, 0);
    QWidget* middle = stackOf(new LocationBar(*explorer_, *highlighter_), canvas_);
    fillSplitter(*columns, {search_, middle, details_}, 1);
    search_->setIdleWidget(new OutlinePanel(*explorer_));
    search_->hide();
    lowerPanel_->hide();
    rows->setSizes({400, 340});
    columns->setSizes({280, 500, detailsWidth});
    connect(columns, &QSplitter::splitterMoved, this, [this] {
        if (details_->isVisible()) {
            emit detailsResized(details_->width());
        }
    });
}

void ModelView::connectDocument() {
    connect(document_, &Document::readingStarted, this, &ModelView::showReading);
    connect(document_, &Document::readingProgressed, notice_, &NoticePage::showProgress);
    connect(document_, &Document::readingFailed, this, &ModelView::fail);
    connect(document_, &Document::opened, this, &ModelView::showLayingOut);
    connect(document_, &Document::reloaded, this, [this] {
        reloadProblem_.clear();
        updateBanner();
    });
    connect(document_, &Document::analysisFailed, this,
            [this](const QString& explanation) { showProblem(this, tr("Cannot Analyse"), explanation); });
    connect(document_, &Document::profileFailed, this, [this](const QString&, const QString& explanation) {
        showProblem(this, tr("Cannot Load the Profile"), explanation);
    });
}

void ModelView::connectOverlays() {
    Overlays* overlays = &document_->overlays();
    connect(overlays, &Overlays::changed, this, [this, overlays] {
        canvas_->setRecording(overlays->attachments().recording);
        emit stateChanged();
    });
    connect(overlays, &Overlays::loaded, this, &ModelView::showLoaded);
    connect(overlays, &Overlays::failed, this,
            [this](const QString& explanation) { showProblem(this, tr("Cannot Load the File"), explanation); });
    connect(explorer_, &Explorer::sceneChanged, this, [this, overlays] {
        if (explorer_->scene()->model == document_->model()) {
            overlays->setGraph(explorer_->scene()->graphId);
        }
    });
}

void ModelView::showLoaded(Topic topic) {
    details_->refresh();
    // A comparison has its own list and colours for recordings.
    if (isCompact_ && topic == Topic::Recording) {
        return;
    }
    showTopic(topic);
    if (const RecordingPtr& recording = explorer_->attachments().recording;
        topic == Topic::Recording && recording->model == model()) {
        if (const RecordedValue* first = recording->firstNotFinite()) {
            explorer_->goTo(first->place);
        }
    }
}

void ModelView::showTopic(Topic topic) {
    lowerPanel_->showTopic(topic);
    if (topic != Topic::Memory) {
        document_->setColouring(topic);
    }
}

void ModelView::connectCanvas() {
    connect(canvas_, &Canvas::viewChanged, this, &ModelView::stateChanged);
    connect(canvas_, &Canvas::painted, document_, &Document::notePainted);
    connect(canvas_, &Canvas::contextChosen, explorer_, &Explorer::select);
    connect(canvas_, &Canvas::stepRequested, this, [this](Heading heading) { stepSelection(*explorer_, heading); });
    connect(canvas_, &Canvas::enterRequested, this, [this] { enterSelection(*explorer_); });
    connect(canvas_, &Canvas::clicked, this, [this](const Hit& hit) {
        const std::optional<NamedTensor> tensor = followClick(*explorer_, *highlighter_, hit);
        if (tensor && lowerPanel_->isVisible()) {
            lowerPanel_->inspect(*tensor);
        }
    });
}

bool ModelView::isSettled() const {
    const bool isWorking = document_->isBusy() || explorer_->isBusy() || highlighter_->isBusy();
    return !isWorking && canvas_->isUpToDate() && details_->isUpToDate() && search_->isUpToDate() &&
           lowerPanel_->isUpToDate();
}

void ModelView::apply(const Preferences& preferences, const Theme& theme) {
    canvas_->setTheme(theme);
    canvas_->setWheelZooms(preferences.wheelZooms);
    canvas_->setMinimapWanted(preferences.showMinimap);
    details_->setTheme(theme);
    if (std::exchange(showsDetails_, preferences.showDetails) != preferences.showDetails) {
        details_->setVisible(isCompact_ ? details_->isHidden() : preferences.showDetails);
    }

    explorer_->setOptions(preferences.view);
}

void ModelView::setCompact() {
    isCompact_ = true;
    details_->hide();
}

void ModelView::showReading() {
    notice_->showWork(fileName(), tr("Reading…"));
}

void ModelView::showLayingOut(const Place& start) {
    reloadProblem_.clear();
    const std::size_t nodes = (*document_->model())[start.graph].nodes.size();
    notice_->showWork(fileName(), tr("Laying out %1…").arg(toQt(counted(nodes, "node"))));
}

bool ModelView::startsWithOutline() const {
    const Scene& scene = *canvas_->scene();
    return !isCompact_ && scene.groups && scene.groups->groups.size() > 1;
}

void ModelView::showFirstScene() {
    if (currentWidget() != notice_) {
        return;
    }
    document_->noteFirstPicture();
    updateBanner();
    setCurrentIndex(1);
    search_->setVisible(startsWithOutline());
    if (!canvas_->scene()->members.areConnected() && !isCompact_) {
        lowerPanel_->showWeights();
    }
    canvas_->setFocus();
    emit opened();
}

void ModelView::updateBanner() {
    constexpr std::size_t mostCharacters = 300;
    const ModelPtr latest = document_->model();
    if (latest && !reloadProblem_.isEmpty()) {
        banner_->showMessage(tr("This is the last good version. The newer one could not be shown: %1.")
                                 .arg(toQt(shortened(reloadProblem_.toStdString(), mostCharacters))),
                             document_->isUnfinished() ? tr("Show It Anyway") : QString());
    } else if (latest && !latest->warnings.empty()) {
        const std::size_t others = latest->warnings.size() - 1;
        const std::string text = shortened(latest->warnings[0].message, mostCharacters) +
                                 (others > 0 ? " (and " + counted(others, "other warning") + ')' : "");
        banner_->showMessage(tr("This model is damaged or only partly read: %1.").arg(toQt(text)),
                             others > 0 ? tr("Show All") : QString());
    } else {
        banner_->hide();
    }
}

void ModelView::followBanner() {
    if (document_->isUnfinished()) {
        document_->readWhatIsThere();
    } else {
        // The page of the main graph lists the warnings.
        explorer_->goTo(Place());
        details_->show();
    }
}

void ModelView::fail(const QString& explanation) {
    if (document_->choices().empty()) {
        notice_->showFailure(tr("Cannot open %1").arg(fileName()), explanation);
    } else {
        notice_->showChoices(tr("Models in %1").arg(fileName()), path(), document_->choices());
    }
    reloadProblem_ = explanation;
    updateBanner();
    emit stateChanged();
    emit failed(explanation);
}

void ModelView::escape() {
    if (lowerPanel_->isAncestorOf(focusWidget())) {
        lowerPanel_->hide();
    } else if (search_->isAncestorOf(focusWidget())) {
        search_->clear();
        search_->setVisible(startsWithOutline());
    } else {
        highlighter_->clearFocus();
    }
    canvas_->setFocus();
}

}  // namespace netloupe
