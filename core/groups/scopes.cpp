#include "core/groups/scopes.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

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

/// Orders the nodes of one scope so that those of each inner scope stay together wherever the flow allows.
class Scheduler {
public:
    /// `units` gives each node's inner scope; a node that is in none has a unit of its own. `local` is scratch space.
    Scheduler(const FlowFacts& facts, const std::vector<NodeId>& nodes, const std::vector<std::size_t>& units,
              std::vector<std::size_t>& local)
        : units_(units),
          consumers_(nodes.size()),
          waiting_(nodes.size()),
          unitWaiting_(nodes.size()),
          ready_(nodes.size()) {
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            local[indexOf(nodes[i])] = i;
            facts.forEachProducer(nodes[i], [&](NodeId producer) {
                if (const std::size_t source = local[indexOf(producer)]; source < i && nodes[source] == producer) {
                    consumers_[source].push_back(i);
                    ++waiting_[i];
                    unitWaiting_[units[i]] += units[source] != units[i] ? 1 : 0;
                }
            });
        }
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            offer(i);
        }
    }

    /// Positions of nodes of one unit, ascending; empty at the end.
    std::vector<std::size_t> nextRun() {
        std::vector<std::size_t> run;
        while (run.empty() && !anyReady_.empty()) {
            // Only if no unit can be finished is one begun that will have to be split.
            const std::size_t unit =
                whole_.empty() ? units_[*anyReady_.begin()] : whole_.extract(whole_.begin()).value();
            while (!ready_[unit].empty()) {
                run.push_back(ready_[unit].back());
                ready_[unit].pop_back();
                release(run.back());
            }
        }
        std::ranges::sort(run);
        return run;
    }

private:
    void offer(std::size_t node) {
        if (waiting_[node] == 0) {
            ready_[units_[node]].push_back(node);
            anyReady_.insert(node);
        }
        if (unitWaiting_[units_[node]] == 0) {
            whole_.insert(units_[node]);
        }
    }

    void release(std::size_t node) {
        anyReady_.erase(node);
        for (const std::size_t consumer : consumers_[node]) {
            --waiting_[consumer];
            unitWaiting_[units_[consumer]] -= units_[consumer] != units_[node] ? 1 : 0;
            offer(consumer);
        }
    }

    const std::vector<std::size_t>& units_;
    std::vector<std::vector<std::size_t>> consumers_;
    std::vector<std::size_t> waiting_;
    std::vector<std::size_t> unitWaiting_;
    std::vector<std::vector<std::size_t>> ready_;
    std::set<std::size_t> anyReady_;
    std::set<std::size_t> whole_;
};

class ScopeTreeBuilder {
public:
    ScopeTreeBuilder(const FlowFacts& facts, const Progress& progress)
        : facts_(facts), progress_(progress), paths_(scopePathsOf(facts)), local_(paths_.size(), SIZE_MAX) {}

    std::vector<Item> nest(const std::vector<NodeId>& nodes, std::size_t depth) {
        progress_.throwIfCancelled();
        std::unordered_map<std::string_view, std::size_t> firstOfScope;
        std::vector<std::size_t> units;
        for (const NodeId node : nodes) {
            const ScopePath& path = paths_[indexOf(node)];
            units.push_back(depth < path.size() ? firstOfScope.try_emplace(path[depth], units.size()).first->second
                                                : units.size());
        }
        std::vector<Item> items;
        if (firstOfScope.empty()) {
            std::ranges::transform(nodes, std::back_inserter(items), [](NodeId node) { return Item{.node = node}; });
            return items;
        }
        std::map<std::size_t, int> partsOfUnit;
        Scheduler scheduler(facts_, nodes, units, local_);
        for (std::vector<std::size_t> run = scheduler.nextRun(); !run.empty(); run = scheduler.nextRun()) {
            std::vector<NodeId> members;
            std::ranges::transform(run, std::back_inserter(members),
                                   [&](std::size_t position) { return nodes[position]; });
            if (members.size() == 1) {
                const ScopePath& path = paths_[indexOf(members[0])];
                items.push_back({members[0], std::string(depth < path.size() ? path[depth] : "")});
                continue;
            }
            const int part = ++partsOfUnit[units[run[0]]];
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
