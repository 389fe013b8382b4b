#include "app/window/tabs/model_view.h"

#include <QFileInfo>
#include <QSplitter>
#include <QVBoxLayout>
#include <algorithm>

#include "app/render/heat.h"
#include "app/render/qt_types.h"
#include "app/window/panels/details_panel.h"
#include "app/window/panels/location_bar.h"
#include "app/window/panels/lower_panel.h"
#include "app/window/panels/outline_panel.h"
#include "app/window/panels/search_panel.h"
#include "app/window/tabs/notice_page.h"
#include "app/window/widgets/dialogs.h"
#include "app/window/widgets/layouts.h"
#include "core/analysis/lookup.h"
#include "core/text/display_text.h"
#include "formats/loader.h"

namespace netloupe {
namespace {

struct Opened {
    LoadResult model;
    Place start;
    /// The model's own is from before it was read, so that no change goes unseen.
    ChangeWatcher::Stamps stamps;
    FindingsPtr findings;
};

Opened openModel(const OpenRequest& request, bool isFirst, const Progress& progress) {
    // Up to here the shapes take a few milliseconds, and waiting for them spares the user a second layout.
    constexpr std::size_t mostNodesAnalysedAtOnce = 1000;
    const std::string path = request.path.toStdString();
    ChangeWatcher::Stamps stamps = ChangeWatcher::stampsOf({path});
    const LoadResult model = loadModel(path, {request.format, progress});
    if (!model) {
        return {model, {}, stamps};
    }
    stamps.merge(ChangeWatcher::stampsOf((*model)->sideFiles));
    const std::optional<GraphId> graph =
        request.graph ? std::optional(lookUpGraph(**model, *request.graph)) : std::nullopt;
    std::size_t nodes = 0;
    std::ranges::for_each((*model)->graphs, [&](const Graph& listed) { nodes += listed.nodes.size(); });
    if (isFirst) {
        checkSizes(**model, request.sizes);
    }
    return {model, request.node ? lookUpNode(**model, graph, *request.node) : Place{graph.value_or(mainGraph)}, stamps,
            isFirst && nodes > mostNodesAnalysedAtOnce ? std::make_shared<const Findings>(Findings{*model})
                                                       : analyse(*model, request.sizes, {}, {progress.stop, {}})};
}

bool hasOutline(const Scene& scene) {
    return scene.groups && scene.groups->groups.size() > 1;
}

}  // namespace

ModelView::ModelView(OpenRequest request, const Preferences& preferences, const Theme& theme,
                     std::shared_ptr<const SceneMaker> maker, QWidget* parent)
    : QStackedWidget(parent),
      request_(std::move(request)),
      maker_(std::move(maker)),
      notice_(new NoticePage),
      canvas_(new Canvas),
      explorer_(new Explorer(*canvas_, maker_, preferences.view, request_.grouping, this)),
      analyst_(new Analyst(request_.sizes, this)),
      details_(new DetailsPanel),
      search_(new SearchPanel),
      lowerPanel_(new LowerPanel) {
    job_.onProgress = [this](double share) { notice_->showProgress(share); };
    job_.onFailure = [this](const QString& explanation) { fail(explanation); };
    reload();
    arrangePanels();
    columns_->setSizes({280, 500, preferences.detailsWidth});
    apply(preferences, theme);

    connect(&watcher_, &ChangeWatcher::changed, this, &ModelView::reload);
    connect(notice_, &NoticePage::dismissed, this, &ModelView::closeRequested);
    connect(canvas_, &Canvas::viewChanged, this, &ModelView::stateChanged);
    connect(canvas_, &Canvas::clicked, this, &ModelView::handleClick);
    connect(canvas_, &Canvas::contextChosen, explorer_, &Explorer::select);
    connect(canvas_, &Canvas::stepRequested, explorer_, &Explorer::step);
    connect(canvas_, &Canvas::enterRequested, explorer_, &Explorer::enter);
    connect(explorer_, &Explorer::changed, this, &ModelView::stateChanged);
    connect(explorer_, &Explorer::failed, this, &ModelView::fail);
    connect(explorer_, &Explorer::sceneChanged, this, &ModelView::showScene);
    connect(explorer_, &Explorer::selectionChanged, this, &ModelView::showSelection);
    connect(analyst_, &Analyst::changed, this, &ModelView::showFindings);
    connect(analyst_, &Analyst::failed, this,
            [this](const QString& explanation) { showProblem(this, tr("Cannot Analyse"), explanation); });
    const auto goTo = qOverload<const Place&>(&Explorer::goTo);
    connect(details_, &DetailsPanel::placeChosen, explorer_, goTo);
    connect(search_, &SearchPanel::placeChosen, explorer_, goTo);
    connect(lowerPanel_, &LowerPanel::placeChosen, explorer_, goTo);
    connect(details_, &DetailsPanel::tensorChosen, lowerPanel_, &LowerPanel::inspect);
    connect(columns_, &QSplitter::splitterMoved, this, [this] {
        if (details_->isVisible()) {
            emit detailsResized(details_->width());
        }
    });
}

void ModelView::arrangePanels() {
    QWidget* middle = stackOf(new LocationBar(*explorer_), canvas_);
    search_->setIdleWidget(new OutlinePanel(*explorer_));
    columns_ = splitterOf(Qt::Horizontal, {search_, middle, details_}, 1);
    QSplitter* rows = splitterOf(Qt::Vertical, {columns_, lowerPanel_}, 0);
    rows->setSizes({400, 340});
    search_->hide();
    lowerPanel_->hide();
    addWidget(notice_);
    addWidget(rows);
}

QString ModelView::fileName() const {
    return toQt(shortened(QFileInfo(request_.path).fileName().toStdString(), 60));
}

bool ModelView::isSettled() const {
    return !job_.isRunning() && !analyst_->isBusy() && !explorer_->isBusy() && canvas_->isUpToDate() &&
           details_->isUpToDate() && search_->isUpToDate() && lowerPanel_->isUpToDate();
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

void ModelView::reload() {
    notice_->showWork(fileName(), tr("Reading…"));
    job_.start(
        [request = hasGraph()
                       ? OpenRequest{.path = request_.path, .format = request_.format, .sizes = analyst_->sizes()}
                       : request_,
         isFirst = !hasGraph()](const Progress& progress) { return openModel(request, isFirst, progress); },
        [this](Opened result) {
            watcher_.watch(std::move(result.stamps));
            reloadProblem_.clear();
            if (!result.model) {
                fail(toQt(result.model.error().explanation()));
            } else if (hasGraph()) {
                explorer_->replaceModel(result.findings);
            } else {
                notice_->showWork(
                    fileName(),
                    tr("Laying out %1…").arg(toQt(counted((**result.model)[result.start.graph].nodes.size(), "node"))));
                details_->showPlace(result.findings, result.start);
                explorer_->start(result.findings, result.start);
            }
        });
}

void ModelView::setCompact() {
    isCompact_ = true;
    details_->hide();
}

void ModelView::setMarks(Tinter marks) {
    marks_ = std::move(marks);
    showFindings();
}

void ModelView::showFindings() {
    const FindingsPtr findings = analyst_->findings();
    canvas_->setTinter(analyst_->heat() ? heatOf(findings, *analyst_->heat()) : marks_);
    if (findings != explorer_->findings()) {
        explorer_->setFindings(findings);
        showSelection();
    }
    emit stateChanged();
}

void ModelView::fail(const QString& explanation) {
    notice_->showFailure(tr("Cannot open %1").arg(fileName()), explanation);
    reloadProblem_ = explanation;
    emit stateChanged();
    emit failed(explanation);
}

void ModelView::showScene() {
    const Scene& scene = *canvas_->scene();
    search_->setModel(scene.model, scene.shapes);
    if (!analyst_->findings() || analyst_->findings()->model != scene.model) {
        analyst_->take(explorer_->findings());
    }
    lowerPanel_->setModel(scene.model);
    if (currentWidget() == notice_) {
        setCurrentIndex(1);
        search_->setVisible(hasOutline(scene) && !isCompact_);
        if (!request_.profile.isEmpty()) {
            analyst_->loadProfile(request_.profile);
        }
        if (!scene.members.areConnected() && !isCompact_) {
            lowerPanel_->showWeights();
        }
        canvas_->setFocus();
        emit opened();
    }
}

void ModelView::showSelection() {
    if (explorer_->selectedGroup() != rootGroup) {
        details_->showGroup(explorer_->findings(), canvas_->scene(), explorer_->selectedGroup());
    } else {
        details_->showPlace(explorer_->findings(), explorer_->selection());
    }
}

void ModelView::handleClick(const Hit& hit) {
    if (hit.box != noIndex && QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier) &&
        canvas_->scene()->members.areConnected()) {
        explorer_->pickOut(hit.box);
        return;
    }
    const ScenePtr scene = canvas_->scene();
    explorer_->select(hit);
    if (hit.box == noIndex) {
        return;
    }
    const auto& box = scene->boxes[hit.box];
    const auto leadsHere = [&](const Edge& edge) { return edge.connector == hit.box; };
    if (box.group != rootGroup) {
        explorer_->toggle(box.group);
    } else if (box.kind == BoxKind::Connector && std::ranges::count_if(scene->edges, leadsHere) == 1) {
        explorer_->goTo(Place::of(scene->graphId, box.value));
    } else if (hit.row != noIndex && box.rows[hit.row].graph) {
        explorer_->goTo(Place{*box.rows[hit.row].graph});
    } else if (hit.row != noIndex && box.rows[hit.row].value != noValue && lowerPanel_->isVisible()) {
        if (const Value& value = model()->definitionOf(scene->graph()[box.rows[hit.row].value]); value.tensor) {
            lowerPanel_->inspect(NamedTensor::of(value));
        }
    }
}

void ModelView::escape() {
    if (lowerPanel_->isAncestorOf(focusWidget())) {
        lowerPanel_->hide();
    } else if (search_->isAncestorOf(focusWidget())) {
        search_->clear();
        search_->setVisible(hasOutline(*canvas_->scene()) && !isCompact_);
    } else {
        explorer_->clearFocus();
    }
    canvas_->setFocus();
}

}  // namespace netloupe
