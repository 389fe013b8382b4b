#include "core/groups/scope_lookup.h"

#include <algorithm>
#include <map>

#include "core/groups/group_tree.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

/// `found` holds no path, or several.
std::string lookupProblem(std::string_view name, const std::map<std::string, GroupId>& found) {
    constexpr std::size_t mostListed = 8;
    if (found.empty()) {
        return "there is no scope '" + shortened(name, 120) + "'";
    }
    std::string message = "several scopes are called '" + shortened(name, 120) + "'";
    std::size_t listed = 0;
    for (const auto& entry : found) {
        message += listed == 0 ? ": " : ", ";
        if (listed++ == mostListed) {
            return message + "…";
        }
        message += shortened(entry.first.substr(1), 120);
    }
    return message;
}

}  // namespace

std::vector<bool> lookUpScope(const Model& model, GraphId graph, std::string_view name) {
    name.remove_prefix(name.starts_with('/') ? 1 : 0);
    name.remove_suffix(name.ends_with('/') ? 1 : 0);
    const std::string ending = '/' + std::string(name);
    const GroupTree tree = buildGroupTree(model, graph);
    const std::vector<Node>& nodes = model[graph].nodes;
    // A group also has the nodes without a scope that serve it, so it comes first. The root stands for a plain scope.
    std::map<std::string, GroupId> found;
    for (std::size_t index = 1; index < tree.groups.size(); ++index) {
        if (const std::string path = '/' + tree.pathOf(idAt<GroupId>(index)); path.ends_with(ending)) {
            found.emplace(path, idAt<GroupId>(index));
        }
    }
    if (found.empty()) {
        for (const Node& node : nodes) {
            const std::string scope = '/' + *node.scope + '/';
            if (const std::size_t at = scope.find(ending + '/'); at != std::string::npos) {
                found.emplace(scope.substr(0, at + ending.size()), rootGroup);
            }
        }
    }
    if (found.size() != 1 && !found.contains(ending)) {
        throw Error(lookupProblem(name, found));
    }
    const auto chosen = found.size() == 1 ? found.begin() : found.find(ending);
    if (chosen->second != rootGroup) {
        return tree.membersWithin(chosen->second);
    }
    std::vector<bool> within;
    std::ranges::transform(nodes, std::back_inserter(within), [&](const Node& node) {
        return ('/' + *node.scope + '/').starts_with(chosen->first + '/');
    });
    return within;
}

}  // namespace netloupe
