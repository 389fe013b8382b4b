#include "app/window/model_view.h"

#include <QFileInfo>
#include <QSplitter>

#include "app/paint/qt_types.h"
#include "app/panels/details_panel.h"
#include "app/window/notice_page.h"
#include "core/analysis/lookup.h"
#include "core/text/display_text.h"
#include "formats/loader.h"

namespace netloupe {
namespace {

struct Opened {
    ModelPtr model;
    Place start;
};

Opened openModel(const OpenRequest& request, const Watch& watch) {
    const LoadResult model = loadModel(request.path.toStdString(), {request.format, watch});
    if (!model) {
        throw Error(model.error().explanation());
    }
    const std::optional<GraphId> graph =
        request.graph ? std::optional(lookUpGraph(**model, *request.graph)) : std::nullopt;
    return {*model, request.node ? lookUpNode(**model, graph, *request.node) : Place{graph.value_or(mainGraph)}};
}

}  // namespace

ModelView::ModelView(OpenRequest request, const ViewOptions& options, std::shared_ptr<const SceneMaker> maker,
                     QWidget* parent)
    : QStackedWidget(parent),
      request_(std::move(request)),
      options_(options),
      maker_(std::move(maker)),
      notice_(new NoticePage),
      canvas_(new Canvas(maker_->metrics())),
      details_(new DetailsPanel) {
    auto* splitter = new QSplitter;
    splitter->addWidget(canvas_);
    splitter->addWidget(details_);
    splitter->setStretchFactor(0, 1);
    splitter->setCollapsible(0, false);
    splitter->setHandleWidth(1);
    splitter->setSizes({600, 360});
    addWidget(notice_);
    addWidget(splitter);

    connect(notice_, &NoticePage::dismissed, this, [this] {
        job_.cancel();
        if (hasGraph()) {
            setCurrentIndex(1);
        } else {
            emit closeRequested();
        }
    });
    connect(canvas_, &Canvas::viewChanged, this, &ModelView::stateChanged);
    connect(canvas_, &Canvas::clicked, this, [this](const Hit& hit) {
        select(placeOf(*canvas_->scene(), hit).value_or(Place{canvas_->scene()->graphId}), hit.box);
    });
    connect(details_, &DetailsPanel::placeChosen, this, &ModelView::goTo);
    job_.onProgress = [this](double share) { notice_->showProgress(share); };
    job_.onFailure = [this](const QString& explanation) { fail(explanation); };
    load();
}

QString ModelView::fileName() const {
    return toQt(shortened(QFileInfo(request_.path).fileName().toStdString(), 60));
}

bool ModelView::isSettled() const {
    return !job_.isRunning() && details_->isUpToDate();
}

void ModelView::load() {
    notice_->showWork(fileName(), tr("Reading…"));
    job_.start([request = request_](const Watch& watch) { return openModel(request, watch); },
               [this](Opened opened) {
                   model_ = std::move(opened.model);
                   goTo(opened.start);
               });
}

void ModelView::fail(const QString& explanation) {
    notice_->showFailure(tr("Cannot open %1").arg(fileName()), explanation);
    setCurrentWidget(notice_);
    emit failed(explanation);
}

void ModelView::layOut(GraphId graph, const std::function<void(ScenePtr)>& done) {
    notice_->showWork(fileName(), tr("Laying out %1…").arg(toQt(counted((*model_)[graph].nodes.size(), "node"))));
    job_.start([maker = maker_, model = model_, graph,
                options = options_](const Watch& watch) { return maker->make(model, graph, options, watch.stop); },
               [this, done](ScenePtr scene) {
                   const bool outdated = scene->options != options_;
                   setCurrentIndex(1);
                   done(std::move(scene));
                   canvas_->setFocus();
                   if (outdated) {
                       setOptions(options_);
                   }
               });
}

void ModelView::setOptions(const ViewOptions& options) {
    options_ = options;
    if (!hasGraph() || job_.isRunning() || canvas_->scene()->options == options) {
        return;
    }
    layOut(canvas_->scene()->graphId, [this](ScenePtr scene) {
        canvas_->setScene(std::move(scene));
        goTo(selection_);
    });
}

void ModelView::setTheme(const Theme& theme) {
    canvas_->setTheme(theme);
    details_->setTheme(theme);
}

void ModelView::goTo(const Place& place) {
    if (!hasGraph() || canvas_->scene()->graphId != place.graph) {
        details_->showPlace(model_, place);
        layOut(place.graph, [this, place](ScenePtr scene) {
            canvas_->setScene(std::move(scene));
            goTo(place);
        });
        return;
    }
    const Index box = boxOf(*canvas_->scene(), place);
    select(place, box);
    if (box != noIndex) {
        canvas_->reveal(canvas_->scene()->boxes[box].rect);
    }
}

void ModelView::select(const Place& place, Index box) {
    selection_ = place;
    canvas_->setSelection({box, place.value});
    details_->showPlace(model_, place);
    emit stateChanged();
}

}  // namespace netloupe
