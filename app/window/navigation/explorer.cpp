#include "app/window/navigation/explorer.h"

#include <algorithm>

#include "app/render/qt_types.h"
#include "app/window/canvas/continuity.h"
#include "app/window/navigation/reloading.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

/// Shapes that add nothing need no new layout.
ShapesPtr shownShapes(const Findings& findings) {
    return findings.shapes->inferred.empty() ? Shapes::none() : findings.shapes;
}

}  // namespace

Explorer::Explorer(Canvas& canvas, std::shared_ptr<const SceneMaker> maker, const ViewOptions& options,
                   Grouping grouping, QObject* parent)
    : QObject(parent), canvas_(canvas), maker_(std::move(maker)), options_(options), grouping_(grouping) {
    layoutJob_.onFailure = traceJob_.onFailure =
        reloadJob_.onFailure = [this](const QString& explanation) { emit failed(explanation); };
}

void Explorer::request(const SceneRequest& wanted, std::function<void(ScenePtr)> done) {
    SceneRequest current = wanted;
    current.options = options_;
    current.shapes = shownShapes(*findings_);
    layoutJob_.start([maker = maker_, current, earlier = scene()](
                         const Progress& progress) { return maker->make(current, progress.stop, earlier.get()); },
                     [this, done = std::move(done)](ScenePtr result) {
                         done(std::move(result));
                         setOptions(options_);
                     });
    emit changed();
}

void Explorer::cancel() {
    layoutJob_.cancel();
    traceJob_.cancel();
    emit changed();
}

void Explorer::show(ScenePtr scene, std::optional<Viewport> view) {
    canvas_.setScene(std::move(scene), view);
    updateHighlight();
    emit sceneChanged();
}

void Explorer::start(FindingsPtr findings, const Place& place) {
    findings_ = std::move(findings);
    model_ = findings_->model;
    goTo(place);
}

void Explorer::setFindings(FindingsPtr findings) {
    findings_ = std::move(findings);
    setOptions(options_);
}

void Explorer::replaceModel(const FindingsPtr& findings) {
    const auto make = [maker = maker_, earlier = scene(), findings](const Progress& progress) {
        return sceneAfterReload(*maker, *earlier, findings->model, shownShapes(*findings), progress);
    };
    reloadJob_.start(make, [this, findings](const Reloaded& reloaded) {
        // Whatever is under way concerns the old model.
        layoutJob_.cancel();
        traceJob_.cancel();
        history_ = {};
        trace_.reset();
        const ScenePtr& next = reloaded.scene;
        const auto partnerOf = [&](const Place& place) { return reloaded.match.partnerOf(place, 0); };
        const std::optional<Place> selection = partnerOf(selection_);
        selection_ = selection && selection->graph == next->graphId ? *selection : Place{next->graphId};
        selectedGroup_ = rootGroup;
        model_ = next->model;
        findings_ = findings;
        show(next,
             continuedView(*scene(), canvas_.view(), canvas_.viewSize(), canvas_.selection().box, *next, partnerOf));
        reselect();
        setOptions(options_);
    });
}

void Explorer::rearrange(const SceneRequest& wanted) {
    request(wanted, [this](const ScenePtr& next) {
        const bool opensAgain = canvas_.isOpening() && next->shapes != scene()->shapes;
        show(next, opensAgain
                       ? std::nullopt
                       : continuedView(*scene(), canvas_.view(), canvas_.viewSize(), canvas_.selection().box, *next));
        reselect();
    });
}

void Explorer::setOptions(const ViewOptions& options) {
    options_ = options;
    if (scene() && !layoutJob_.isRunning() &&
        (scene()->options != options_ || scene()->shapes != shownShapes(*findings_))) {
        rearrange(*scene());
    }
    emit changed();
}

void Explorer::setGrouping(Grouping grouping) {
    grouping_ = grouping;
    selectedGroup_ = rootGroup;
    rearrange({model_, scene()->graphId, options_, grouping_});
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

void Explorer::select(const Hit& hit) {
    setSelection(placeOf(*scene(), hit).value_or(Place{scene()->graphId}),
                 hit.box != noIndex ? scene()->boxes[hit.box].group : rootGroup, hit.box);
}

void Explorer::remember() {
    if (scene()) {
        history_.leave(here());
    }
}

void Explorer::returnTo(const std::optional<History::Stop>& stop) {
    if (!stop) {
        return;
    }
    layoutJob_.cancel();
    selection_ = stop->selection;
    selectedGroup_ = stop->group;
    show(stop->scene, stop->view);
    reselect();
    setOptions(options_);
}

void Explorer::goTo(const Place& place) {
    const auto arrive = [this, place] {
        const Index box = boxOf(*scene(), place);
        setSelection(place, rootGroup, box);
        if (box != noIndex) {
            canvas_.reveal(scene()->boxes[box].rect);
        }
    };
    const bool sameGraph = scene() && scene()->model == model_ && scene()->graphId == place.graph;
    const Place drawn = drawnPlace((*model_)[place.graph], place);
    const Index box = sameGraph ? boxOf(*scene(), place) : noIndex;
    if (sameGraph && (box == noIndex ? drawn.node == noNode : scene()->boxes[box].kind != BoxKind::Group)) {
        layoutJob_.cancel();
        remember();
        arrive();
        return;
    }
    SceneRequest wanted =
        sameGraph && !scene()->shown ? SceneRequest(*scene()) : SceneRequest{model_, place.graph, options_, grouping_};
    wanted.wanted = drawn;
    request(wanted, [this, arrive](ScenePtr next) {
        remember();
        show(std::move(next), std::nullopt);
        arrive();
    });
}

void Explorer::goTo(GroupId group) {
    if (!scene()->groups) {
        request({model_, scene()->graphId, options_, {Grouping::Depth, 0}}, [this, group](const ScenePtr& next) {
            show(next, std::nullopt);
            goTo(group);
        });
        return;
    }
    SceneRequest wanted = *scene();
    openWithAncestors(*scene()->groups, (*scene()->groups)[group].parent, wanted.open);
    request(wanted, [this, group](const ScenePtr& next) {
        remember();
        show(next, continuedView(*scene(), canvas_.view(), canvas_.viewSize(), noIndex, *next));
        const Index box = boxOf(*next, group);
        setSelection({next->graphId}, group, box);
        if (box != noIndex) {
            canvas_.reveal(headOf(next->boxes[box]));
        }
    });
}

void Explorer::step(Heading heading) {
    Index box = canvas_.selection().box;
    if (box != noIndex && scene()->boxes[box].kind == BoxKind::Frame) {
        box = boxNearest(*scene(), headOf(scene()->boxes[box]));
    } else {
        box = box == noIndex ? boxNearest(*scene(), canvas_.visibleArea()) : neighbourOf(*scene(), box, heading);
    }
    if (box != noIndex) {
        select({.box = box});
        canvas_.reveal(scene()->boxes[box].rect);
    }
}

void Explorer::enter() {
    if (selectedGroup_ != rootGroup) {
        toggle(selectedGroup_);
    } else if (selection_.node != noNode) {
        const Node& node = scene()->graph()[selection_.node];
        if (const std::vector<GraphId> graphs = node.calls ? std::vector{*node.calls} : graphsIn(node.attributes);
            !graphs.empty()) {
            goTo(Place{graphs[0]});
        }
    } else if (selection_.value != noValue && scene()->graph()[selection_.value].outer) {
        goTo(*scene()->graph()[selection_.value].outer);
    }
}

void Explorer::leave() {
    if (const Index box = canvas_.selection().box; box != noIndex && scene()->boxes[box].parent != noIndex) {
        select({.box = scene()->boxes[box].parent});
        toggle(selectedGroup_);
    } else if (scene()->graphId != mainGraph) {
        goTo(scene()->graph().parent.value_or(Place()));
    }
}

void Explorer::toggle(GroupId group) {
    SceneRequest wanted = *scene();
    toggleGroup(*scene()->groups, group, wanted.open);
    rearrange(wanted);
}

void Explorer::setOpenGroups(const OpenGroups& open) {
    if (SceneRequest wanted = *scene(); std::exchange(wanted.open, open) != open && !layoutJob_.isRunning()) {
        rearrange(wanted);
    }
}

void Explorer::trace(Flow flow) {
    if (!canTrace()) {
        return;
    }
    const auto work = [model = model_, start = selection_, flow](const Progress&) {
        const auto found = std::make_shared<const Trace>(netloupe::trace(*model, start, flow));
        return std::pair(found, toQt(describeTrace(*model, start, flow, *found)));
    };
    traceJob_.start(work, [this](auto result) {
        std::tie(trace_, traceNote_) = std::move(result);
        updateHighlight();
        if (scene()->groups) {
            OpenGroups open = scene()->open;
            openWhereMixed(*scene()->groups, scene()->graph(), trace_->nodes[indexOf(scene()->graphId)], open);
            setOpenGroups(open);
        }
    });
}

void Explorer::pickOut(Index box) {
    const Trace before = trace_ ? *trace_ : emptyTrace(*model_);
    std::vector<bool> nodes = before.nodes[indexOf(scene()->graphId)];
    const Box& chosen = scene()->boxes[box];
    if (!trace_ && selection_.node != noNode && selection_.node != chosen.node) {
        nodes[indexOf(selection_.node)] = true;
    }
    if (chosen.group != rootGroup) {
        const std::vector<bool> within = scene()->groups->membersWithin(chosen.group);
        const bool adds = !std::ranges::equal(within, nodes, std::less_equal());
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            nodes[node] = within[node] ? adds : nodes[node];
        }
    } else if (chosen.node != noNode) {
        nodes[indexOf(chosen.node)].flip();
    }
    const std::size_t count = std::ranges::count(nodes, true);
    traceNote_ = tr("%1 picked").arg(toQt(counted(count, "node")));
    trace_ = count > 0 ? std::make_shared<const Trace>(withNodes(*model_, before, scene()->graphId, std::move(nodes)))
                       : nullptr;
    updateHighlight();
}

void Explorer::showNeighbourhood(int steps) {
    if (!canTrace()) {
        return;
    }
    SceneRequest wanted{model_, selection_.graph, options_, grouping_};
    wanted.shown = std::make_shared<const std::vector<bool>>(neighbourhood(scene()->graph(), selection_, steps));
    request(wanted, [this](ScenePtr next) {
        remember();
        show(std::move(next), std::nullopt);
        reselect();
        if (canvas_.selection().box != noIndex) {
            canvas_.reveal(scene()->boxes[canvas_.selection().box].rect);
        }
    });
}

void Explorer::clearFocus() {
    if (scene()->shown) {
        SceneRequest wanted{model_, scene()->graphId, options_, grouping_};
        wanted.wanted = drawnPlace(scene()->graph(), selection_);
        remember();
        rearrange(wanted);
    } else if (trace_) {
        trace_.reset();
        updateHighlight();
    } else {
        select({});
    }
}

void Explorer::updateHighlight() {
    canvas_.setHighlight(trace_ ? std::make_shared<const Highlight>(highlightOf(*scene(), *trace_)) : nullptr);
    focusNote_ = trace_ ? traceNote_ : QString();
    if (scene()->shown) {
        focusNote_ =
            tr("Showing a neighbourhood of %1").arg(toQt(counted(std::ranges::count(*scene()->shown, true), "node")));
    }
    emit changed();
}

}  // namespace netloupe
