#include "core/groups/scheduler.h"

#include <algorithm>
#include <unordered_map>

namespace netloupe::groups {

Scheduler::Scheduler(const FlowFacts& facts, std::span<const NodeId> nodes, const std::vector<std::size_t>& scopes,
                     std::vector<std::size_t>& local)
    : splitsSparingly_(facts.layers != nullptr),
      scopes_(scopes),
      consumers_(nodes.size()),
      waiting_(nodes.size()),
      scopeWaiting_(nodes.size()),
      ready_(nodes.size()) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        local[indexOf(nodes[i])] = i;
        facts.forEachProducer(nodes[i], [&](NodeId producer) {
            if (const std::size_t source = local[indexOf(producer)]; source < i && nodes[source] == producer) {
                consumers_[source].push_back(static_cast<std::uint32_t>(i));
                ++waiting_[i];
                scopeWaiting_[scopes[i]] += scopes[source] != scopes[i] ? 1 : 0;
            }
        });
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        offer(i);
    }
}

std::vector<std::size_t> Scheduler::nextRun() {
    std::vector<std::size_t> run;
    while (run.empty() && !anyReady_.empty()) {
        if (whole_.empty() && splitsSparingly_) {
            run = smallestSplit();
        }
        if (!run.empty()) {
            break;
        }
        // Only if no scope can be finished is one begun that will have to be split.
        const std::size_t scope = whole_.empty() ? scopes_[*anyReady_.begin()] : whole_.extract(whole_.begin()).value();
        while (!ready_[scope].empty()) {
            run.push_back(ready_[scope].back());
            ready_[scope].pop_back();
            release(run.back());
        }
    }
    std::ranges::sort(run);
    return run;
}

/// Of the nodes of a scope that could run now, those that another scope waits for. The rest stays with its scope.
std::vector<std::size_t> Scheduler::neededElsewhere(std::size_t scope) const {
    std::vector<std::size_t> possible = ready_[scope];
    std::unordered_map<std::size_t, std::size_t> arrived;
    for (std::size_t next = 0; next < possible.size(); ++next) {
        for (const std::size_t consumer : consumers_[possible[next]]) {
            if (scopes_[consumer] == scope && ++arrived[consumer] == waiting_[consumer]) {
                possible.push_back(consumer);
            }
        }
    }
    std::ranges::sort(possible, std::greater());
    std::set<std::size_t> needed;
    for (const std::size_t node : possible) {
        const auto needsIt = [&](std::size_t consumer) {
            return scopes_[consumer] != scope || needed.contains(consumer);
        };
        if (std::ranges::any_of(consumers_[node], needsIt)) {
            needed.insert(node);
        }
    }
    return {needed.begin(), needed.end()};
}

std::vector<std::size_t> Scheduler::smallestSplit() {
    std::vector<std::size_t> run;
    std::set<std::size_t> tried;
    for (auto node = anyReady_.begin(); node != anyReady_.end() && run.empty() && triesLeft_ > 0; ++node) {
        if (tried.insert(scopes_[*node]).second) {
            --triesLeft_;
            run = neededElsewhere(scopes_[*node]);
        }
    }
    for (const std::size_t node : run) {
        std::erase(ready_[scopes_[node]], node);
        release(node);
    }
    return run;
}

void Scheduler::offer(std::size_t node) {
    if (waiting_[node] == 0) {
        ready_[scopes_[node]].push_back(node);
        anyReady_.insert(node);
    }
    if (scopeWaiting_[scopes_[node]] == 0) {
        whole_.insert(scopes_[node]);
    }
}

void Scheduler::release(std::size_t node) {
    anyReady_.erase(node);
    for (const std::size_t consumer : consumers_[node]) {
        --waiting_[consumer];
        scopeWaiting_[scopes_[consumer]] -= scopes_[consumer] != scopes_[node] ? 1 : 0;
        offer(consumer);
    }
}

}  // namespace netloupe::groups
