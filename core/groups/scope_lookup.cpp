#include "core/groups/scope_lookup.h"

#include <algorithm>
#include <map>

#include "core/groups/numbered_names.h"
#include "core/layers/layer_facts.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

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

/// The scopes whose names end so when they are spelled with dots, as the names of layers are.
std::map<std::string, GroupId> scopesWithDottedName(const Graph& graph, std::string_view name) {
    const std::string ending = '.' + std::string(name);
    std::map<std::string, GroupId> found;
    std::string_view previous;
    for (const Node& node : graph.nodes) {
        const std::string_view scope = *node.scope;
        if (std::exchange(previous, scope) == scope || ('.' + dottedName(scope)).find(ending) == std::string::npos) {
            continue;
        }
        constexpr std::size_t mostSteps = 64;
        std::size_t end = 0;
        for (std::size_t steps = 0; end < scope.size() && steps < mostSteps; ++steps) {
            end = std::min(scope.find('/', end + 1), scope.size());
            if (('.' + dottedName(scope.substr(0, end))).ends_with(ending)) {
                found.emplace('/' + std::string(scope.substr(0, end)), rootGroup);
                break;
            }
        }
    }
    return found;
}

}  // namespace

std::string scopeNameOf(const GroupTree& tree, GroupId group) {
    std::string name;
    const std::string path = tree.pathOf(group);
    for (const std::string_view step : split(path, '/')) {
        name += name.empty() ? "" : "/";
        name += baseName(step);
    }
    return name;
}

std::vector<bool> membersOfScope(const Graph& graph, const GroupTree& tree, const std::string& name) {
    // A group also has the nodes without a scope that serve it. Each group comes after its parent.
    std::vector<bool> isPart(tree.groups.size());
    for (std::size_t group = 1; group < isPart.size(); ++group) {
        isPart[group] = isPart[indexOf(tree.groups[group].parent)] || scopeNameOf(tree, idAt<GroupId>(group)) == name;
    }
    std::vector<bool> within;
    for (std::size_t member = 0; member < tree.groupOfMember.size(); ++member) {
        const bool hasScope = member < graph.nodes.size() && (*graph.nodes[member].scope + '/').starts_with(name + '/');
        within.push_back(hasScope || isPart[indexOf(tree.groupOfMember[member])]);
    }
    return within;
}

std::vector<bool> lookUpScope(const Model& model, GraphId graph, std::string_view name, Detail detail) {
    name.remove_prefix(name.starts_with('/') ? 1 : 0);
    name.remove_suffix(name.ends_with('/') ? 1 : 0);
    const std::string ending = '/' + std::string(name);
    const GroupTree tree = buildGroupTree(model, graph, detail);
    // The root stands for a whole scope, and any other group for one part that was asked for by its number.
    std::map<std::string, GroupId> found;
    for (std::size_t index = 1; index < tree.groups.size(); ++index) {
        const GroupId group = idAt<GroupId>(index);
        if (const std::string scope = '/' + scopeNameOf(tree, group); scope.ends_with(ending)) {
            found.emplace(scope, rootGroup);
        } else if (const std::string path = '/' + tree.pathOf(group); path.ends_with(ending)) {
            found.emplace(path, group);
        }
    }
    if (found.empty()) {
        for (const Node& node : model[graph].nodes) {
            const std::string scope = '/' + *node.scope + '/';
            if (const std::size_t at = scope.find(ending + '/'); at != std::string::npos) {
                found.emplace(scope.substr(0, at + ending.size()), rootGroup);
            }
        }
    }
    if (found.empty()) {
        found = scopesWithDottedName(model[graph], name);
    }
    if (found.size() != 1 && !found.contains(ending)) {
        throw Error(lookupProblem(name, found));
    }
    const auto chosen = found.size() == 1 ? found.begin() : found.find(ending);
    if (chosen->second != rootGroup) {
        return tree.membersWithin(chosen->second);
    }
    return membersOfScope(model[graph], tree, chosen->first.substr(1));
}

}  // namespace netloupe
