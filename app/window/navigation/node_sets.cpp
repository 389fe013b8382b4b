#include "app/window/navigation/node_sets.h"

#include "app/render/qt_types.h"
#include "app/window/navigation/explorer.h"
#include "app/window/navigation/highlighter.h"
#include "core/diagram/neighbours.h"
#include "core/groups/scope_lookup.h"
#include "core/text/display_text.h"

namespace netloupe {

std::vector<NodeSet> nodeSetsOf(const Explorer& explorer, const Highlighter& highlighter) {
    std::vector<NodeSet> sets;
    const auto add = [&](const QString& label, std::vector<bool> nodes) {
        sets.push_back({label, std::make_shared<const std::vector<bool>>(std::move(nodes))});
    };
    const Scene& scene = *explorer.scene();
    const Place& selection = explorer.selection();
    if (highlighter.currentTrace()) {
        add(Explorer::tr("Highlighted nodes"), highlighter.currentTrace()->nodes[indexOf(scene.graphId)]);
    }
    if (scene.shown) {
        add(Explorer::tr("Neighbourhood"), *scene.shown);
    }
    if (explorer.canTrace()) {
        add(Explorer::tr("Selection"), neighbourhoodIn(scene, selection, selection.node != noNode ? 0 : 1));
    }
    for (GroupId group = explorer.groupAtSelection(); group != rootGroup; group = (*scene.groups)[group].parent) {
        const std::vector<bool> members = scene.groups->membersWithin(group);
        const std::string scope = scopeNameOf(*scene.groups, group);
        if (std::vector<bool> whole = membersOfScope(scene.graph(), *scene.groups, scope); whole != members) {
            add(Explorer::tr("All parts of %1").arg(toQt(shortened(scope, 36))), std::move(whole));
        }
        add(Explorer::tr("Group %1").arg(toQt(shortened((*scene.groups)[group].title(), 36))), members);
    }
    return sets;
}

}  // namespace netloupe
