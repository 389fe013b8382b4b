#include "core/diagram/scene_content.h"

#include <climits>

#include "core/diagram/grouped_diagram.h"
#include "core/diagram/module_diagram.h"

namespace netloupe {
namespace {

bool staysFlat(const Scene& scene, const Diagram& flat) {
    constexpr std::size_t mostBoxesLeftFlat = 400;
    // Modules always keep their frames: without edges, nothing else would relate them.
    if (scene.shown || !scene.open.empty() || !flat.members.areConnected()) {
        return scene.shown != nullptr;
    }
    return scene.grouping.mode == Grouping::None ||
           (scene.grouping.mode == Grouping::Auto && flat.boxes.size() <= mostBoxesLeftFlat);
}

void applyGroups(Scene& scene) {
    const GroupTree& tree = *scene.groups;
    if (scene.open.empty()) {
        scene.open = scene.grouping.mode == Grouping::Auto
                         ? openAsOverview(tree)
                         : openToDepth(tree, scene.grouping.mode == Grouping::None ? INT_MAX : scene.grouping.depth);
    }
    Place wanted = scene.wanted;
    if (wanted.node != noNode) {
        // A folded node is seen where the card that took it in is.
        const Index box = scene.flat->boxOfMember[indexOf(wanted.node)];
        wanted.node = box == noIndex ? noNode : scene.flat->boxes[box].node;
    }
    openWithAncestors(tree, tree.groupOf(wanted), scene.open);
    static_cast<Diagram&>(scene) = groupDiagram(*scene.flat, tree, scene.open);
}

}  // namespace

void chooseContent(Scene& scene, const Scene* earlier) {
    const bool isSameGraph = earlier != nullptr && earlier->model == scene.model && earlier->graphId == scene.graphId;
    std::shared_ptr<const GroupTree> tree = isSameGraph ? earlier->groups : nullptr;
    const auto groups = [&] {
        return tree ? tree : tree = std::make_shared<const GroupTree>(buildGroupTree(*scene.model, scene.graphId));
    };

    const bool keepsCards =
        isSameGraph && earlier->options == scene.options && earlier->shapes == scene.shapes && !scene.shown;
    const std::shared_ptr<const Diagram> kept = keepsCards ? earlier->flat : nullptr;
    Diagram made;
    if (!kept) {
        made = !Members(scene.graph()).areConnected()
                   ? buildModuleDiagram(*scene.model, scene.graphId, *groups(), scene.shown.get())
                   : buildDiagram(*scene.model, scene.graphId, scene.options, scene.shown.get(), *scene.shapes);
    }
    if (staysFlat(scene, kept ? *kept : made)) {
        static_cast<Diagram&>(scene) = kept ? Diagram(*kept) : std::move(made);
        return;
    }
    scene.flat = kept ? kept : std::make_shared<const Diagram>(std::move(made));
    scene.groups = groups();
    applyGroups(scene);
}

}  // namespace netloupe
