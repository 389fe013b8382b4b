#include "app/window/navigation/explorer.h"

#include "app/window/canvas/continuity.h"
#include "app/window/document/document.h"
#include "app/window/navigation/reloading.h"
#include "core/analysis/tracing.h"
#include "core/diagram/box_lookup.h"
#include "core/diagram/neighbours.h"

namespace netloupe {
namespace {

/// Shapes that add nothing need no new layout.
ShapesPtr shownShapes(const Findings& findings) {
    return findings.shapes->inferred.empty() ? Shapes::none() : findings.shapes;
}

/// The place is not within a closed group, or in a part of the graph that is left out.
bool isDrawnIn(const Scene& scene, const Place& place) {
    if (scene.graphId != place.graph) {
        return false;
    }
    const Index box = boxOf(scene, place);
    return box == noIndex ? drawnPlace(scene.graph(), place).node == noNode : scene.boxes[box].kind != BoxKind::Group;
}

}  // namespace

Explorer::Explorer(Document& document, Canvas& canvas, std::shared_ptr<const SceneMaker> maker,
                   const ViewOptions& options, QObject* parent)
    : QObject(parent),
      document_(document),
      canvas_(canvas),
      maker_(std::move(maker)),
      options_(options),
      grouping_(document.request().grouping),
      detail_(document.request().detail) {
    layoutJob_.onFailure = [this](const QString& explanation) {
        pendingMove_.reset();
        emit failed(explanation);
    };
    reloadJob_.onFailure = [this](const QString& explanation) { emit failed(explanation); };
    connect(&document, &Document::opened, this, &Explorer::start);
    connect(&document, &Document::reloaded, this, &Explorer::followReload);
    connect(&document, &Document::overlaysChanged, this, &Explorer::followOverlays);
}

const Attachments& Explorer::attachments() const {
    return document_.overlays().attachments();
}

GroupId Explorer::groupAtSelection() const {
    return scene()->groups && hasSelection() ? scene()->groups->groupOf(selection_) : selectedGroup_;
}

const Box* Explorer::selectedWhole() const {
    const Index index = scene() ? canvas_.selection().box : noIndex;
    if (index == noIndex || scene()->model != model() || scene()->graphId != selection_.graph) {
        return nullptr;
    }
    const Box& box = scene()->boxes[index];
    const bool isLayer = box.layer != noLayer && box.node == selection_.node &&
                         (*scene()->layers)[box.layer].nodes.size() + box.marks > 1;
    return isLayer || (!box.bundle.empty() && box.value == selection_.value) ? &box : nullptr;
}

LayerId Explorer::selectedLayerAround(const Place& place) const {
    const Box* whole = selectedWhole();
    const bool isWithin = whole != nullptr && place.graph == selection_.graph && place.node != noNode &&
                          !scene()->layers->isHelper(place.node) &&
                          scene()->layers->layerOf(place.node) == whole->layer;
    return isWithin && whole->kind == BoxKind::Node ? whole->layer : noLayer;
}

SceneRequest Explorer::freshRequest(GraphId graph) const {
    SceneRequest wanted{model(), graph, options_, grouping_};
    wanted.detail = detail_;
    return wanted;
}

void Explorer::start(const Place& place) {
    findings_ = document_.findings();
    // The panels can then be written while the graph is laid out.
    selection_ = place;
    emit findingsChanged();
    goTo(place);
}

void Explorer::followReload() {
    const FindingsPtr findings = document_.findings();
    const auto work = [maker = maker_, earlier = scene(), findings](const Progress& progress) {
        return sceneAfterReload(*maker, *earlier, findings->model, shownShapes(*findings), progress);
    };
    reloadJob_.start(work, [this, findings](const Reloaded& reloaded) { showReloaded(reloaded, findings); });
}

void Explorer::showReloaded(const Reloaded& reloaded, FindingsPtr findings) {
    // Whatever is under way, or has been visited, concerns the old model.
    cancelLayout();
    history_ = {};
    const ScenePtr& next = reloaded.scene;
    const auto partnerOf = [&](const Place& place) { return reloaded.match.partnerOf(place, 0); };
    const std::optional<Place> selection = partnerOf(selection_);
    selection_ = selection && selection->graph == next->graphId ? *selection : Place{next->graphId};
    selectedGroup_ = rootGroup;
    findings_ = std::move(findings);
    show(next, continuedView(*scene(), canvas_.view(), canvas_.viewSize(), canvas_.selection().box, *next, partnerOf));
    reselect();
    followOverlays();
}

void Explorer::followOverlays() {
    // Those of a newer version wait until that is on show.
    if (document_.model() == model()) {
        canvas_.setTinter(document_.tinter());
        if (findings_ != document_.findings()) {
            findings_ = document_.findings();
            emit findingsChanged();
        }
    }
    relayoutIfStale();
}

void Explorer::request(SceneRequest wanted, std::function<void(const ScenePtr&)> done) {
    wanted.options = options_;
    wanted.shapes = shownShapes(*findings_);
    pendingMove_.reset();
    layOut(wanted, std::move(done));
}

void Explorer::layOut(const SceneRequest& wanted, std::function<void(const ScenePtr&)> done) {
    const auto work = [maker = maker_, wanted, earlier = scene()](const Progress& progress) {
        return Job::freedInBackground(maker->make(wanted, progress.stop, earlier.get()));
    };
    layoutJob_.start(work, [this, done = std::move(done)](const ScenePtr& next) {
        done(next);
        relayoutIfStale();
    });
    emit changed();
}

void Explorer::cancelLayout() {
    layoutJob_.cancel();
    pendingMove_.reset();
}

void Explorer::cancel() {
    cancelLayout();
    emit changed();
}

void Explorer::show(const ScenePtr& scene, std::optional<Viewport> view) {
    canvas_.setScene(scene, view);
    emit sceneChanged();
    emit changed();
}

std::optional<Viewport> Explorer::viewContinuedIn(const Scene& next) const {
    return continuedView(*scene(), canvas_.view(), canvas_.viewSize(), canvas_.selection().box, next);
}

void Explorer::rearrange(const SceneRequest& wanted) {
    request(wanted, [this](const ScenePtr& next) {
        // Inferred shapes arrive by themselves, and a user who has not moved yet should still see the start.
        const bool opensAgain = canvas_.isOpening() && next->shapes != scene()->shapes;
        show(next, opensAgain ? std::nullopt : viewContinuedIn(*next));
        reselect();
    });
}

void Explorer::relayoutIfStale() {
    const bool isBehind = scene() && (scene()->options != options_ || scene()->shapes != shownShapes(*findings_));
    if (isBehind && !layoutJob_.isRunning()) {
        rearrange(*scene());
    }
    emit changed();
}

void Explorer::setOptions(const ViewOptions& options) {
    options_ = options;
    relayoutIfStale();
}

void Explorer::setGrouping(Grouping grouping) {
    grouping_ = grouping;
    selectedGroup_ = rootGroup;
    rearrange(freshRequest(scene()->graphId));
}

void Explorer::toggle(GroupId group) {
    SceneRequest wanted = *scene();
    toggleGroup(*scene()->groups, group, wanted.open);
    if (!scene()->layers || !wanted.open[indexOf(group)]) {
        rearrange(wanted);
        return;
    }
    request(wanted, [this, group](const ScenePtr& next) {
        show(next, viewOfOpened(*next, boxOf(*next, group), viewContinuedIn(*next), canvas_.viewSize()));
        reselect();
    });
}

void Explorer::toggle(LayerId layer) {
    SceneRequest wanted = *scene();
    if (std::erase(wanted.openLayers, layer) == 0) {
        wanted.openLayers.push_back(layer);
    }
    request(wanted, [this, layer](const ScenePtr& next) {
        show(next, viewOfOpened(*next, boxOf(*next, layer), viewContinuedIn(*next), canvas_.viewSize()));
        setSelection(Place::of(next->graphId, (*next->layers)[layer].main()), rootGroup, boxOf(*next, layer));
    });
}

void Explorer::switchDetail() {
    detail_ = scene()->layers ? Detail::Operators : Detail::Layers;
    SceneRequest wanted = *scene();
    wanted.detail = detail_;
    wanted.open.clear();
    wanted.openLayers.clear();
    // The card that the view is kept at must not end up in a closed group.
    const Index anchor = anchorBox(*scene(), canvas_.view(), canvas_.viewSize(), canvas_.selection().box);
    if (anchor != noIndex && scene()->boxes[anchor].node != noNode) {
        wanted.wanted = Place::of(wanted.graphId, scene()->boxes[anchor].node);
    }
    if (wanted.shown && scene()->layers) {
        wanted.shown = std::make_shared<const std::vector<bool>>(scene()->layers->wholeLayersOf(*wanted.shown));
    }
    selectedGroup_ = rootGroup;
    rearrange(wanted);
}

void Explorer::preferLayers() {
    if (detail_ == Detail::Auto && !scene()->layers) {
        switchDetail();
    }
}

void Explorer::setOpenGroups(const OpenGroups& open) {
    if (open != scene()->open && !layoutJob_.isRunning()) {
        SceneRequest wanted = *scene();
        wanted.open = open;
        rearrange(wanted);
    }
}

void Explorer::setSelection(const Place& place, GroupId group, Index box) {
    selection_ = place;
    selectedGroup_ = group;
    canvas_.setSelection({box, place.value});
    emit selectionChanged();
    emit changed();
}

void Explorer::reselect() {
    const GroupId group = scene()->groups ? selectedGroup_ : rootGroup;
    setSelection(selection_, group, group != rootGroup ? boxOf(*scene(), group) : boxOf(*scene(), selection_));
}

void Explorer::revealSelection() {
    if (const Index box = canvas_.selection().box; box != noIndex) {
        canvas_.reveal(headOf(scene()->boxes[box]));
    }
}

void Explorer::select(const Hit& hit) {
    const GroupId group = hit.box != noIndex ? scene()->boxes[hit.box].group : rootGroup;
    setSelection(placeOf(*scene(), hit).value_or(Place{scene()->graphId}), group, hit.box);
}

void Explorer::goTo(const Place& place) {
    const auto arrive = [this, place] {
        setSelection(place, rootGroup, boxOf(*scene(), place));
        revealSelection();
    };
    // Going from a layer to one of its own operators opens it.
    const LayerId opened = selectedLayerAround(place);
    const bool hasLevel = scene() && scene()->detail == detail_;
    if (hasLevel && isDrawnIn(*scene(), place) && opened == noLayer) {
        cancelLayout();
        addToHistory();
        arrive();
        return;
    }
    const bool keepsGroups = hasLevel && scene()->graphId == place.graph && !scene()->shown;
    SceneRequest wanted = keepsGroups ? SceneRequest(*scene()) : freshRequest(place.graph);
    wanted.wanted = drawnPlace((*model())[place.graph], place);
    if (opened != noLayer) {
        wanted.openLayers.push_back(opened);
    }
    request(wanted, [this, arrive, opened](const ScenePtr& next) {
        addToHistory();
        show(next, opened != noLayer ? viewContinuedIn(*next) : std::nullopt);
        arrive();
    });
}

void Explorer::goTo(GroupId group) {
    if (!scene()->groups) {
        SceneRequest grouped = freshRequest(scene()->graphId);
        grouped.grouping = {Grouping::Depth, 0};
        grouped.detail = scene()->detail;
        request(grouped, [this, group](const ScenePtr& next) {
            show(next, std::nullopt);
            goTo(group);
        });
        return;
    }
    SceneRequest wanted = *scene();
    openWithAncestors(*scene()->groups, (*scene()->groups)[group].parent, wanted.open);
    request(wanted, [this, group](const ScenePtr& next) {
        addToHistory();
        show(next, continuedView(*scene(), canvas_.view(), canvas_.viewSize(), noIndex, *next));
        setSelection({next->graphId}, group, boxOf(*next, group));
        revealSelection();
    });
}

void Explorer::showNeighbourhood(int steps) {
    if (!canTrace()) {
        return;
    }
    SceneRequest wanted = freshRequest(selection_.graph);
    wanted.grouping = {Grouping::None};
    wanted.detail = scene()->detail;
    wanted.shown = std::make_shared<const std::vector<bool>>(neighbourhoodIn(*scene(), selection_, steps));
    request(wanted, [this](const ScenePtr& next) {
        addToHistory();
        show(next, std::nullopt);
        reselect();
        revealSelection();
    });
}

void Explorer::leaveNeighbourhood() {
    SceneRequest wanted = freshRequest(scene()->graphId);
    wanted.wanted = drawnPlace(scene()->graph(), selection_);
    addToHistory();
    rearrange(wanted);
}

void Explorer::addToHistory() {
    if (scene()) {
        history_.leave(currentEntry());
    }
}

void Explorer::moveInHistory(std::optional<History::Entry> (History::*step)(History::Entry)) {
    // A second step goes on from where the first is heading.
    HistoryMove pending = pendingMove_ ? *pendingMove_ : HistoryMove{history_, currentEntry()};
    const std::optional<History::Entry> entry = (pending.history.*step)(pending.destination);
    if (!entry) {
        return;
    }
    pending.destination = *entry;
    if (const ScenePtr current = scene(); entry->request == *current) {
        cancelLayout();
        finishMove(pending, current);
        relayoutIfStale();
        return;
    }
    pendingMove_ = pending;
    // With the options of that time, since the view is of that layout. Newer ones are applied afterwards.
    layOut(entry->request, [this, pending](const ScenePtr& next) { finishMove(pending, next); });
}

void Explorer::finishMove(const HistoryMove& pending, const ScenePtr& scene) {
    pendingMove_.reset();
    history_ = pending.history;
    detail_ = scene->detail;
    selection_ = pending.destination.selection;
    selectedGroup_ = pending.destination.group;
    show(scene, pending.destination.view);
    reselect();
}

}  // namespace netloupe
