#include "core/groups/scopes.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/groups/scheduler.h"
#include "core/text/plain_text.h"

namespace netloupe::groups {
namespace {

constexpr std::size_t deepestScope = 24;
using ScopePath = std::vector<std::string_view>;

/// The innermost scope around all of the node's consumers.
ScopePath scopeServedBy(const FlowFacts& facts, NodeId unit, const std::vector<ScopePath>& paths) {
    std::optional<ScopePath> common;
    facts.forEachConsumer(unit, [&](NodeId consumer) {
        const ScopePath& served = paths[indexOf(consumer)];
        if (common) {
            common->erase(std::ranges::mismatch(*common, served).in1, common->end());
        } else {
            common = served;
        }
    });
    return std::move(common).value_or(ScopePath());
}

/// A tracer numbers the later calls of a module, as "ffn_2", but only at the end of a scope. Without that number, all
/// calls lie within the one module.
std::string_view scopeOfFirstCall(const Node& node, const std::unordered_set<std::string_view>& scopes) {
    const std::string_view scope = *node.scope;
    const std::size_t mark = scope.find_last_not_of("0123456789");
    const bool isNumbered =
        node.name.starts_with('/') && mark + 1 < scope.size() && mark != std::string_view::npos && scope[mark] == '_';
    return isNumbered && scopes.contains(scope.substr(0, mark)) ? scope.substr(0, mark) : scope;
}

std::vector<ScopePath> scopePathsOf(const FlowFacts& facts) {
    std::unordered_set<std::string_view> scopes;
    std::ranges::for_each(facts.order, [&](NodeId id) { scopes.insert(*facts.graph[id].scope); });
    std::vector<ScopePath> paths(facts.graph.nodes.size());
    std::for_each(facts.order.rbegin(), facts.order.rend(), [&](NodeId id) {
        const Node& node = facts.graph[id];
        ScopePath& path = paths[indexOf(id)];
        path = split(scopeOfFirstCall(node, scopes), '/');
        path.resize(std::min(path.size(), deepestScope));
        // A name such as "/Add" says that the node belongs to the top module.
        if (path.empty() && !node.name.starts_with('/')) {
            path = scopeServedBy(facts, id, paths);
        }
    });
    return paths;
}

class ScopeTreeBuilder {
public:
    ScopeTreeBuilder(const FlowFacts& facts, const Progress& progress)
        : facts_(facts), progress_(progress), paths_(scopePathsOf(facts)), local_(paths_.size(), SIZE_MAX) {}

    std::vector<Item> nest(const std::vector<NodeId>& nodes, std::size_t depth) {
        progress_.throwIfCancelled();
        std::unordered_map<std::string_view, std::size_t> firstOfScope;
        std::vector<std::size_t> inner;
        for (const NodeId node : nodes) {
            const ScopePath& path = paths_[indexOf(node)];
            inner.push_back(depth < path.size() ? firstOfScope.try_emplace(path[depth], inner.size()).first->second
                                                : inner.size());
        }
        std::vector<Item> items;
        if (firstOfScope.empty()) {
            std::ranges::transform(nodes, std::back_inserter(items), [](NodeId node) { return Item{.node = node}; });
            return items;
        }
        std::map<std::size_t, int> partsOfScope;
        Scheduler scheduler(facts_, nodes, inner, local_);
        for (std::vector<std::size_t> run = scheduler.nextRun(); !run.empty(); run = scheduler.nextRun()) {
            std::vector<NodeId> members;
            std::ranges::transform(run, std::back_inserter(members),
                                   [&](std::size_t position) { return nodes[position]; });
            if (members.size() == 1) {
                const ScopePath& path = paths_[indexOf(members[0])];
                items.push_back({members[0], std::string(depth < path.size() ? path[depth] : "")});
                continue;
            }
            const int part = ++partsOfScope[inner[run[0]]];
            Item group{.name = std::string(paths_[indexOf(members[0])][depth]) +
                               (part > 1 ? " (" + std::to_string(part) + ')' : ""),
                       .parts = nest(members, depth + 1)};
            const auto isOwn = [&](NodeId member) {
                return paths_[indexOf(member)].size() == depth + 1 && !facts_.graph[member].scope->empty();
            };
            if (const auto own = std::ranges::find_if(members, isOwn); own != members.end()) {
                group.moduleClass = facts_.graph[*own].details->moduleClass;
            }
            if (group.parts.size() == 1) {
                Item only = std::move(group.parts[0]);
                only.name.insert(0, group.name + '/');
                group = std::move(only);
            }
            items.push_back(std::move(group));
        }
        return items;
    }

private:
    const FlowFacts& facts_;
    const Progress& progress_;
    std::vector<ScopePath> paths_;
    std::vector<std::size_t> local_;
};

}  // namespace

std::vector<Item> nestByScope(const FlowFacts& facts, const Progress& progress) {
    std::vector<Item> items = ScopeTreeBuilder(facts, progress).nest(facts.order, 0);
    // A scope around everything would only be one more frame.
    if (items.size() == 1 && items[0].isGroup()) {
        return std::move(items[0].parts);
    }
    return items;
}

}  // namespace netloupe::groups
