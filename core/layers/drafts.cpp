#include "core/layers/drafts.h"

#include <algorithm>

namespace netloupe::layers {

Drafts::Drafts(const Wiring& wiring) : wiring_(wiring), parts_(wiring.graph().nodes.size()), isTaken_(parts_.size()) {
    parents_.reserve(parts_.size());
    results_.reserve(parts_.size());
    for (const Node& node : wiring.graph().nodes) {
        parents_.push_back(idAt<NodeId>(parents_.size()));
        results_.push_back(node.firstOutput());
    }
}

NodeId Drafts::draftOf(NodeId node) const {
    while (parents_[indexOf(node)] != node) {
        NodeId& parent = parents_[indexOf(node)];
        parent = parents_[indexOf(parent)];
        node = parent;
    }
    return node;
}

NodeId Drafts::soleDraftAfter(ValueId value) const {
    if (value == noValue || wiring_.leavesGraph(value) || wiring_.usersOf(value).empty()) {
        return noNode;
    }
    const std::span<const NodeId> users = wiring_.usersOf(value);
    const auto isOfFirst = [&](NodeId user) { return draftOf(user) == draftOf(users[0]); };
    return std::ranges::all_of(users, isOfFirst) ? users[0] : noNode;
}

bool Drafts::claim(std::span<const NodeId> steps, NodeId last, const LayerPart& part, InnerOutputs outputs) {
    const auto isMember = [&](NodeId node) { return std::ranges::find(steps, node) != steps.end(); };
    const auto staysWithin = [&](ValueId value) {
        return value == noValue || ((outputs == InnerOutputs::Allowed || !wiring_.leavesGraph(value)) &&
                                    std::ranges::all_of(wiring_.usersOf(value), isMember));
    };
    for (const NodeId step : steps) {
        if (!isFree(step) || (step != last && !std::ranges::all_of(wiring_.graph()[step].outputs, staysWithin))) {
            return false;
        }
    }
    for (const NodeId step : steps) {
        join(step, last);
        for (const ValueId inner :
             step != last ? std::span(wiring_.graph()[step].outputs) : std::span<const ValueId>()) {
            if (inner != noValue) {
                std::ranges::for_each(wiring_.conversionsOf(inner), [&](NodeId node) { join(node, last); });
            }
        }
    }
    partsOf(last) = {part};
    return true;
}

void Drafts::append(NodeId draft, NodeId next) {
    for (const NodeId conversion : wiring_.conversionsOf(resultOf(draft))) {
        join(conversion, draft);
    }
    results_[indexOf(draftOf(draft))] = resultOf(next);
    join(next, draft);
}

void Drafts::join(NodeId joining, NodeId draft) {
    isTaken_[indexOf(joining)] = true;
    isTaken_[indexOf(draft)] = true;
    const NodeId root = draftOf(draft);
    parents_[indexOf(draftOf(joining))] = root;
}

}  // namespace netloupe::layers
