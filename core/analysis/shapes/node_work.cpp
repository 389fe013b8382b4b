#include "core/analysis/shapes/node_work.h"

#include <algorithm>

#include "core/model/meaning.h"
#include "core/tensor/stored_data.h"

namespace netloupe::shapes {

namespace {

/// For a node whose rule, if it has one, says nothing of MACs.
bool mayHaveProducts(const Node& node, bool hasRule) {
    if (hasTrait(node, Trait::HasProducts) || !innerGraphsOf(node).empty()) {
        return true;
    }
    switch (kindOf(node)) {
        case OperatorKind::Branch:
        case OperatorKind::Loop:
        case OperatorKind::Call:
        case OperatorKind::LinearModel:
        case OperatorKind::SupportVectorMachine: return true;
        case OperatorKind::Gradient: return !hasRule;
        case OperatorKind::Unknown:
            return !hasRule || node.op->category == Category::Layer || node.op->category == Category::Attention;
        default: return false;
    }
}

std::optional<Extent> macsOf(const Node& node, const NodeResults& found, const FactTable& facts) {
    if (!found.macsPerElement) {
        return found.macs;
    }
    const ValueId result = node.firstOutput();
    if (result == noValue || !facts[result].shape) {
        return Extent();
    }
    return *found.macsPerElement * productOf(*facts[result].shape);
}

std::optional<std::uint64_t> bytesIn(const Fact& fact) {
    if (!fact.shape || fact.isSequence || bitsOf(fact.dtype.element) == 0) {
        return std::nullopt;
    }
    if (!std::ranges::all_of(*fact.shape, [](const Extent& size) { return size.number().has_value(); })) {
        return std::nullopt;
    }
    const std::int64_t count = productOf(*fact.shape).number().value_or(-1);
    if (count < 0 || static_cast<std::uint64_t>(count) > maxElementCount) {
        return std::nullopt;
    }
    return packedSize(fact.dtype.element, count);
}

}  // namespace

Work workOf(const Graph& graph, const Node& node, const NodeResults& found, const FactTable& facts) {
    if (found.innerWork) {
        return *found.innerWork;
    }
    Work work;
    if (const std::optional<Extent> macs = macsOf(node, found, facts); macs && macs->number() >= 0) {
        work.macs = *macs->number();
    } else if (macs || mayHaveProducts(node, found.hasRule)) {
        work.withoutMacs = 1;
        if (macs && macs->isNamed() && !macs->number()) {
            work.namedMacs = std::make_shared<const Extent>(*macs);
        }
    }
    for (const ValueId output : node.outputs) {
        if (output == noValue || graph[output].tensor) {
            continue;
        }
        const Fact& fact = facts[output];
        // An optional output that nothing uses is not computed.
        const bool isUnused = output != node.outputs[0] && graph[output].consumers.empty() && !fact.shape;
        if (const std::optional<std::uint64_t> bytes = bytesIn(fact)) {
            work += {.activationBytes = *bytes};
        } else if (!isUnused) {
            work.withoutActivations = 1;
        }
    }
    return work;
}

}  // namespace netloupe::shapes
