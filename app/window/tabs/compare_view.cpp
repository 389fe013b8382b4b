#include "app/window/tabs/compare_view.h"

#include <QApplication>
#include <QSplitter>
#include <QVBoxLayout>
#include <algorithm>

#include "app/window/canvas/continuity.h"
#include "app/window/dialogs/attachment_dialog.h"
#include "app/window/panels/comparison_lists.h"
#include "app/window/widgets/layouts.h"
#include "app/window/widgets/plain_label.h"

namespace netloupe {
namespace {

/// The closest node before an added or removed one that the other model also has.
std::optional<Place> nearestPartner(const Comparison& comparison, Place place, std::size_t side) {
    constexpr int mostSteps = 64;
    const Graph& graph = (*comparison.models[side])[place.graph];
    for (int steps = 0; steps < mostSteps && place.node != noNode && !comparison.match.partnerOf(place, side);
         ++steps) {
        const ValueId input = graph[place.node].input(0);
        if (input == noValue) {
            break;
        }
        place = graph[input].producer != noNode ? Place::of(place.graph, graph[input].producer)
                                                : Place::of(place.graph, input);
    }
    return comparison.match.partnerOf(place, side);
}

/// Files of weights are compared in their trees. An architecture has no marks, and so would look unchanged.
void leaveReconstruction(Explorer& explorer) {
    if (explorer.scene() && explorer.scene()->graph().isReconstructed) {
        explorer.goTo(Place{mainGraph});
    }
}

}  // namespace

CompareView::CompareView(const std::array<ModelView*, 2>& sides) : sides_(sides), lists_(new ComparisonLists) {
    const auto columnOf = [](ModelView* view) {
        QLabel* caption = plainLabel(view->fileName(), "caption");
        // The window gives each view a title that tells it from the others.
        connect(view, &QWidget::windowTitleChanged, caption, &QLabel::setText);
        caption->setMinimumWidth(1);
        return stackOf(caption, view);
    };
    QSplitter* columns = splitterOf(Qt::Horizontal, {columnOf(sides[0]), columnOf(sides[1])});
    for (const std::size_t side : {0, 1}) {
        sides[side]->setCompact();
        Explorer& explorer = sides[side]->explorer();
        connect(&explorer, &Explorer::sceneChanged, this, [this, side] {
            compare();
            leaveReconstruction(sides_[side]->explorer());
            followGroups(side);
            followView(active_);
        });
        connect(&sides[side]->document().overlays(), &Overlays::loaded, this, &CompareView::compare);
        connect(&explorer, &Explorer::selectionChanged, this, [this, side] { followSelection(side); });
        connect(&sides[side]->canvas(), &Canvas::viewChanged, this, [this, side] {
            const bool isIdle = !sides_[0]->explorer().isBusy() && !sides_[1]->explorer().isBusy();
            if (isIdle && sides_[side]->canvas().underMouse()) {
                active_ = side;
            }
            followView(side);
        });
    }
    columns->setSizes({1000, 1000});
    QSplitter* rows = splitterOf(Qt::Vertical, {columns, lists_}, 0);
    rows->setSizes({480, 300});
    (new QVBoxLayout(this))->addWidget(rows);
    layout()->setContentsMargins({});

    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* focused) {
        if (sides_[1 - active_]->isAncestorOf(focused)) {
            active_ = 1 - active_;
            emit stateChanged();
        }
    });
    connect(lists_, &ComparisonLists::chosen, this, &CompareView::goTo);
    connect(lists_, &QTabWidget::currentChanged, this, &CompareView::followViewpoint);
    connect(lists_, &ComparisonLists::recordingWanted, this,
            [this](std::size_t side) { askForAttachment(Topic::Recording, sides_[side]->document(), this); });
    job_.onProgress = [this](double share) { lists_->showNotice(tr("Comparing… %1%").arg(qRound(share * 100))); };
    job_.onFailure = [this](const QString& explanation) {
        lists_->showNotice(explanation);
        emit failed(explanation);
    };
}

bool CompareView::isSettled() const {
    return !job_.isRunning() && lists_->isUpToDate() && sides_[0]->isSettled() && sides_[1]->isSettled();
}

bool CompareView::isCurrent() const {
    return results_ && !job_.isRunning() &&
           results_->nodes->models == std::array{sides_[0]->model(), sides_[1]->model()};
}

void CompareView::compare() {
    const std::array models{sides_[0]->model(), sides_[1]->model()};
    std::array<RecordingPtr, 2> recordings;
    for (const std::size_t side : {0, 1}) {
        const RecordingPtr& recording = sides_[side]->explorer().attachments().recording;
        recordings[side] = recording && recording->model == models[side] ? recording : nullptr;
    }
    // One alone adds nothing, and is no reason to compare again.
    if (!recordings[0] || !recordings[1]) {
        recordings = {};
    }
    if (!sides_[0]->hasGraph() || !sides_[1]->hasGraph() || (compared_ == models && recordings_ == recordings)) {
        return;
    }
    compared_ = models;
    chosen_ = {};
    recordings_ = recordings;
    lists_->showNotice(tr("Comparing…"));
    const std::array findings{sides_[0]->explorer().findings(), sides_[1]->explorer().findings()};
    job_.start(
        [findings, recordings, earlier = results_](const Progress& progress) {
            return std::make_shared<const ComparisonResults>(
                compareInEveryWay(findings, recordings, earlier.get(), progress));
        },
        [this](ComparisonResultsPtr results) { showResults(std::move(results)); });
}

void CompareView::showResults(ComparisonResultsPtr results) {
    // After a reload, the user stays where they are.
    const bool isNews = !results_ || results->bestViewpoint() == Viewpoint::Activations;
    results_ = std::move(results);
    lists_->showResults(results_);
    if (isNews) {
        lists_->setViewpoint(results_->bestViewpoint());
    }
    followViewpoint();
    const PairListing& ranking =
        lists_->viewpoint() == Viewpoint::Activations ? results_->activations : results_->weights;
    // Whoever loads recordings wants to know where they part, wherever they were.
    const bool staysPut = sides_[active_]->explorer().hasSelection() && lists_->viewpoint() != Viewpoint::Activations;
    if (isNews && linksLayers() && ranking.ranked > 0 && !staysPut) {
        goTo(ranking.rows[0].places);
    }
    emit stateChanged();
}

bool CompareView::linksLayers() const {
    return results_->layers && lists_->viewpoint() >= Viewpoint::Layers;
}

void CompareView::followViewpoint() {
    if (!isCurrent()) {
        return;
    }
    for (const std::size_t side : {0, 1}) {
        sides_[side]->document().setMarks(results_->tinters[indexOf(lists_->viewpoint())][side]);
        if (linksLayers()) {
            sides_[side]->explorer().preferLayers();
        }
    }
    followView(active_);
}

std::optional<Place> CompareView::partnerOf(const Place& place, std::size_t side) const {
    if (chosen_[side] == place && chosen_[1 - side]) {
        return chosen_[1 - side];
    }
    const std::optional<Place> partner = linksLayers() ? results_->layers->partnerOf(place, side) : std::nullopt;
    return partner ? partner : nearestPartner(*results_->nodes, place, side);
}

void CompareView::step(int changes) {
    lists_->step(changes);
}

void CompareView::goTo(const PlacePair& places) {
    if (isCurrent()) {
        chosen_ = places;
        if (!places[active_]) {
            active_ = 1 - active_;
        }
        sides_[active_]->explorer().goTo(*places[active_]);
        emit stateChanged();
    }
}

/// Only the active side leads, so the two never chase each other.
void CompareView::followSelection(std::size_t side) {
    const Place place = sides_[side]->explorer().selection();
    Explorer& other = sides_[1 - side]->explorer();
    if (side != active_ || !isCurrent() || sides_[side]->explorer().selectedGroup() != rootGroup) {
        return;
    }
    if (const std::optional<Place> partner = partnerOf(place, side); partner && *partner != other.selection()) {
        other.goTo(*partner);
    }
    // Of the rows of a layer with several partners, the first model tells which is meant.
    const bool isChosen = chosen_[side] == place && chosen_[0];
    lists_->showPlace(isChosen ? *chosen_[0] : place, isChosen ? 0 : side);

    followView(side);
}

void CompareView::followGroups(std::size_t side) {
    const ScenePtr leading = sides_[side]->explorer().scene();
    const ScenePtr other = sides_[1 - side]->explorer().scene();
    if (side == active_ && isCurrent() && leading->groups && other->groups) {
        sides_[1 - side]->explorer().setOpenGroups(
            carriedOver(*leading->groups, leading->open, *other->groups, other->open));
    }
}

/// The matched box nearest to the middle takes the same place in the other canvas.
void CompareView::followView(std::size_t side) {
    if (side != active_ || !isCurrent()) {
        return;
    }
    const Canvas& leading = sides_[side]->canvas();
    Canvas& other = sides_[1 - side]->canvas();
    const auto partner = [&](const Place& place) { return partnerOf(place, side); };
    if (const std::optional<Viewport> view = continuedView(*leading.scene(), leading.view(), leading.viewSize(),
                                                           leading.selection().box, *other.scene(), partner)) {
        const QSignalBlocker quiet(this);
        const std::size_t before = active_;
        other.setView(*view);
        active_ = before;
    }
}

}  // namespace netloupe
