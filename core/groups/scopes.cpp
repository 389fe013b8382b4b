#include "core/groups/scopes.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include <tsl/robin_map.h>

#include "core/groups/scheduler.h"
#include "core/text/plain_text.h"

namespace netloupe::groups {
namespace {

constexpr std::size_t deepestScope = 24;
using ScopePath = std::span<const std::string_view>;

/// A tracer numbers the later calls of a module, as "ffn_2", but only at the end of a scope. This is the scope without
/// such a number, or else empty.
std::string_view scopeWithoutCallNumber(const Node& node) {
    const std::string_view scope = *node.scope;
    const std::size_t mark = scope.find_last_not_of("0123456789");
    const bool isNumbered =
        node.name.starts_with('/') && mark + 1 < scope.size() && mark != std::string_view::npos && scope[mark] == '_';
    return isNumbered ? scope.substr(0, mark) : std::string_view();
}

/// The modules around each unit, outermost first.
class ScopePaths {
public:
    explicit ScopePaths(const FlowFacts& facts) : facts_(facts), stretches_(facts.graph.nodes.size()) {
        std::string_view latestScope;
        Stretch latest;
        std::for_each(facts.order.rbegin(), facts.order.rend(), [&](NodeId id) {
            const Node& node = facts.graph[id];
            if (const std::string_view scope = scopeOfFirstCall(node); scope != latestScope) {
                latestScope = scope;
                latest = add(scope);
            }
            // A name such as "/Add" says that the node belongs to the top module.
            const bool hasOwn = latest.count > 0 || node.name.starts_with('/');
            stretches_[indexOf(id)] = hasOwn ? latest : scopeServedBy(id);
        });
    }

    ScopePath operator[](NodeId unit) const { return pathIn(stretches_[indexOf(unit)]); }

private:
    /// Of `names_`.
    struct Stretch {
        std::uint32_t start = 0;
        std::uint32_t count = 0;
    };

    ScopePath pathIn(Stretch stretch) const { return ScopePath(names_).subspan(stretch.start, stretch.count); }

    Stretch add(std::string_view scope) {
        const std::vector<std::string_view> path = split(scope, '/');
        const Stretch stretch{static_cast<std::uint32_t>(names_.size()),
                              static_cast<std::uint32_t>(std::min(path.size(), deepestScope))};
        names_.insert(names_.end(), path.begin(), path.begin() + stretch.count);
        return stretch;
    }

    /// All calls of a module lie within that one module.
    std::string_view scopeOfFirstCall(const Node& node) {
        const std::string_view first = scopeWithoutCallNumber(node);
        if (!first.empty() && scopes_.empty()) {
            std::ranges::for_each(facts_.order, [&](NodeId id) { scopes_.insert(*facts_.graph[id].scope); });
        }
        return !first.empty() && scopes_.contains(first) ? first : *node.scope;
    }

    /// The innermost scope around all of the unit's consumers.
    Stretch scopeServedBy(NodeId unit) const {
        std::optional<Stretch> common;
        facts_.forEachConsumer(unit, [&](NodeId consumer) {
            common = common.value_or(stretches_[indexOf(consumer)]);
            const ScopePath path = pathIn(*common);
            common->count =
                static_cast<std::uint32_t>(std::ranges::mismatch(path, (*this)[consumer]).in1 - path.begin());
        });
        return common.value_or(Stretch());
    }

    const FlowFacts& facts_;
    std::vector<std::string_view> names_;
    /// By node.
    std::vector<Stretch> stretches_;
    std::unordered_set<std::string_view> scopes_;
};

class ScopeTreeBuilder {
public:
    ScopeTreeBuilder(const FlowFacts& facts, const Progress& progress)
        : facts_(facts), progress_(progress), paths_(facts), local_(facts.graph.nodes.size(), SIZE_MAX) {}

    std::vector<Item> nest(std::span<const NodeId> nodes, std::size_t depth) {
        progress_.throwIfCancelled();
        std::vector<Item> items;
        const std::vector<Run> runs = runsOf(nodes, depth);
        items.reserve(runs.empty() ? nodes.size() : runs.size());
        if (runs.empty()) {
            std::ranges::transform(nodes, std::back_inserter(items), [](NodeId node) { return Item{.node = node}; });
            return items;
        }
        std::map<std::size_t, int> partsOfScope;
        for (const Run& run : runs) {
            const IdList<NodeId>& members = run.members;
            if (members.size() == 1) {
                const ScopePath path = paths_[members[0]];
                items.push_back({members[0], std::string(depth < path.size() ? path[depth] : "")});
                continue;
            }
            const int part = ++partsOfScope[run.scope];
            Item group{
                .name = std::string(paths_[members[0]][depth]) + (part > 1 ? " (" + std::to_string(part) + ')' : ""),
                .parts = nest(members, depth + 1)};
            const auto isOwn = [&](NodeId member) {
                return paths_[member].size() == depth + 1 && !facts_.graph[member].scope->empty();
            };
            if (const auto* own = std::ranges::find_if(members, isOwn); own != members.end()) {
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
    /// Units of one inner scope that can stay together.
    struct Run {
        std::size_t scope = 0;
        IdList<NodeId> members;
    };

    /// None if no unit has a scope at this depth.
    std::vector<Run> runsOf(std::span<const NodeId> nodes, std::size_t depth) {
        tsl::robin_map<std::string_view, std::size_t> firstOfScope;
        std::vector<std::size_t> inner;
        inner.reserve(nodes.size());
        std::pair<std::string_view, std::size_t> latest;
        for (const NodeId node : nodes) {
            const ScopePath path = paths_[node];
            if (depth >= path.size()) {
                inner.push_back(inner.size());
                continue;
            }
            if (firstOfScope.empty() || path[depth] != latest.first) {
                latest = *firstOfScope.try_emplace(path[depth], inner.size()).first;
            }
            inner.push_back(latest.second);
        }
        if (firstOfScope.empty()) {
            return {};
        }
        std::vector<Run> runs;
        // Mostly each scope's units are together already.
        if (std::ranges::is_sorted(inner)) {
            for (std::size_t position = 0; position < nodes.size(); ++position) {
                if (inner[position] == position) {
                    runs.push_back({position});
                }
                runs.back().members.push_back(nodes[position]);
            }
            return runs;
        }
        Scheduler scheduler(facts_, nodes, inner, local_);
        for (std::vector<std::size_t> run = scheduler.nextRun(); !run.empty(); run = scheduler.nextRun()) {
            runs.push_back({inner[run[0]]});
            std::ranges::for_each(run, [&](std::size_t position) { runs.back().members.push_back(nodes[position]); });
        }
        return runs;
    }

    const FlowFacts& facts_;
    const Progress& progress_;
    ScopePaths paths_;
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
