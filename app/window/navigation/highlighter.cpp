#include "app/window/navigation/highlighter.h"

#include <algorithm>

#include "app/render/qt_types.h"
#include "app/window/navigation/explorer.h"
#include "core/diagram/neighbours.h"
#include "core/pages/trace_caption.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

/// Marks all that is `within`, unless it all is, and then none.
void toggleNodes(const std::vector<bool>& within, std::vector<bool>& nodes) {
    const bool areAllMarked = std::ranges::equal(within, nodes, std::less_equal());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (within[node]) {
            nodes[node] = !areAllMarked;
        }
    }
}

}  // namespace

Highlighter::Highlighter(Explorer& explorer, QObject* parent) : QObject(parent), explorer_(explorer) {
    job_.onFailure = [this](const QString& explanation) { emit failed(explanation); };
    connect(&explorer, &Explorer::sceneChanged, this, &Highlighter::followScene);
}

void Highlighter::followScene() {
    if (model_ != explorer_.model()) {
        model_ = explorer_.model();
        job_.cancel();
        trace_.reset();
    }
    showTrace();
}

void Highlighter::trace(Flow flow) {
    if (!explorer_.canTrace()) {
        return;
    }
    Place start = explorer_.selection();
    // A layer depends on all that its last node does.
    if (const Box* whole = explorer_.selectedWhole();
        whole != nullptr && whole->layer != noLayer && flow == Flow::Upstream) {
        start.node = (*explorer_.scene()->layers)[whole->layer].nodes.back();
    }
    const auto work = [model = model_, start, flow](const Progress&) {
        const auto found = std::make_shared<const Trace>(netloupe::trace(*model, start, flow));
        return std::pair(found, toQt(describeTrace(*model, start, flow, *found)));
    };
    job_.start(work, [this](auto result) {
        std::tie(trace_, traceNote_) = std::move(result);
        showTrace();
        if (const Scene& scene = *explorer_.scene(); scene.groups) {
            OpenGroups open = scene.open;
            openWhereMixed(*scene.groups, scene.graph(), trace_->nodes[indexOf(scene.graphId)], open);
            explorer_.setOpenGroups(open);
        }
    });
}

void Highlighter::togglePicked(Index box) {
    const Scene& scene = *explorer_.scene();
    const Box& chosen = scene.boxes[box];
    const Trace before = trace_ ? *trace_ : emptyTrace(*model_);
    std::vector<bool> nodes = before.nodes[indexOf(scene.graphId)];
    // The first pick adds to the selection, as in a file manager.
    if (const NodeId selected = explorer_.selection().node; !trace_ && selected != noNode && selected != chosen.node) {
        toggleNodes(neighbourhoodIn(scene, explorer_.selection(), 0), nodes);
    }
    if (chosen.group != rootGroup) {
        toggleNodes(scene.groups->membersWithin(chosen.group), nodes);
    } else if (chosen.layer != noLayer) {
        toggleNodes(neighbourhoodIn(scene, Place::of(scene.graphId, chosen.node), 0), nodes);
    } else if (chosen.node != noNode) {
        nodes[indexOf(chosen.node)].flip();
    }
    const std::size_t count = std::ranges::count(nodes, true);
    traceNote_ = tr("%1 picked").arg(toQt(counted(count, "node")));
    trace_ = count > 0 ? std::make_shared<const Trace>(withNodes(*model_, before, scene.graphId, std::move(nodes)))
                       : nullptr;
    showTrace();
}

void Highlighter::clearFocus() {
    if (explorer_.scene()->shown) {
        explorer_.leaveNeighbourhood();
    } else if (trace_) {
        trace_.reset();
        showTrace();
    } else {
        explorer_.select({});
    }
}

void Highlighter::cancel() {
    job_.cancel();
    emit changed();
}

void Highlighter::showTrace() {
    const Scene& scene = *explorer_.scene();
    explorer_.canvas().setHighlight(trace_ ? std::make_shared<const Highlight>(highlightOf(scene, *trace_)) : nullptr);
    if (scene.shown) {
        focusNote_ =
            tr("Showing a neighbourhood of %1").arg(toQt(counted(std::ranges::count(*scene.shown, true), "node")));
    } else {
        focusNote_ = trace_ ? traceNote_ : QString();
    }
    emit changed();
}

}  // namespace netloupe
