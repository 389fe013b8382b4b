#include <algorithm>

#include "core/layers/assembly.h"
#include "core/layers/vocabulary.h"
#include "core/model/parameters.h"

namespace netloupe::layers {
namespace {

bool isStoredMatrix(const Matcher& matcher, ValueId value) {
    const std::optional<Constants::Sizes> axes = matcher.constants.longAxesOf(value);
    return axes && *axes == Constants::Sizes{-2, -1};
}

/// Some converters turn a linear layer into a convolution over images of one pixel. Returns the reshape that makes
/// those, or noNode.
NodeId reshapeToPixels(const Matcher& matcher, NodeId convolution) {
    const Wiring& wiring = matcher.wiring;
    const NodeId source = wiring.sourceOf(wiring.leftOf(convolution));
    if (!wiring.is(source, OperatorKind::Reshape)) {
        return noNode;
    }
    const auto sizes = matcher.constants.argumentOf(source, InputRole::NewShape, "shape");
    const bool makesPixels = sizes && sizes->size() == 4 && (*sizes)[0] == -1 && (*sizes)[2] == 1 && (*sizes)[3] == 1;
    const Node& node = wiring.graph()[convolution];
    const bool mixesAllChannels = scalarParameterOf(node, "groups").value_or(1) <= 1;
    const bool hasWindow = makesPixels && wiring.rightOf(convolution) != noValue &&
                           matcher.constants.sizeOf(wiring.rightOf(convolution), 2) > 1;
    return makesPixels && mixesAllChannels && !hasWindow && layoutOf(node) != DataLayout::ChannelsLast ? source
                                                                                                       : noNode;
}

std::vector<LayerPart> partsOfStep(const Matcher& matcher, NodeId id, OperatorKind kind) {
    using enum OperatorKind;
    const Wiring& wiring = matcher.wiring;
    const Graph& graph = wiring.graph();
    switch (kind) {
        case MatrixProduct:
            if (wiring.isConstant(wiring.rightOf(id)) ||
                (wiring.isConstant(wiring.leftOf(id)) && isStoredMatrix(matcher, wiring.leftOf(id)))) {
                return {linearPart(id)};
            }
            break;
        case Convolution:
            if (reshapeToPixels(matcher, id) != noNode) {
                return {linearPart(id)};
            }
            if (inputWithRole(graph[id], InputRole::Residual) != noValue) {
                return {partOfKind(kind, graph, id), partOfKind(Add, graph, id)};
            }
            break;
        case Gather:
            if (isStoredMatrix(matcher, wiring.leftOf(id))) {
                return {embeddingPart(id)};
            }
            break;
        case Attention:
            if (inputWithRole(graph[id], InputRole::Cosines) != noValue) {
                return {partOfKind(RotaryEmbedding, graph, id), partOfKind(Attention, graph, id)};
            }
            break;
        case ProjectedAttention: return {linearPart(id), partOfKind(Attention, graph, id)};
        case EmbeddingLayerNorm: return {embeddingPart(id), partOfKind(LayerNorm, graph, id)};
        default: break;
    }
    return {partOfKind(kind, graph, id)};
}

void noteMasks(const Matcher& matcher, const Node& node) {
    const std::vector<InputRole> roles = rolesOf(node);
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (roles[i] == InputRole::Mask && matcher.wiring.isData(node.inputs[i])) {
            matcher.drafts.masks.insert(matcher.wiring.originOf(node.inputs[i]));
        }
    }
}

}  // namespace

void nameOperators(const Matcher& matcher) {
    const Wiring& wiring = matcher.wiring;
    for (const NodeId id : wiring.steps()) {
        if (!matcher.drafts.isFree(id) || wiring.is(id, OperatorKind::Reshape) ||
            wiring.is(id, OperatorKind::Transpose)) {
            continue;
        }
        const Node& node = wiring.graph()[id];
        std::vector<LayerPart>& parts = matcher.drafts.partsOf(id);
        for (const OperatorKind kind : stepsOf(node)) {
            const bool onlyConverts = kind == OperatorKind::Dequantize || kind == OperatorKind::Dropout;
            if (parts.empty() || !onlyConverts) {
                std::ranges::copy(partsOfStep(matcher, id, kind), std::back_inserter(parts));
            }
        }
        if (parts.back().kind == OperatorKind::Unknown && !node.op->fusedActivation.empty()) {
            parts.back() = {node.op->fusedActivation, PartFamily::Activation, OperatorKind::Unknown, id};
        }
        if (hasTrait(node, Trait::HasProducts)) {
            noteMasks(matcher, node);
        }
    }
    for (const NodeId id : wiring.steps()) {
        const NodeId reshape = wiring.kindOf(id) == OperatorKind::Convolution ? reshapeToPixels(matcher, id) : noNode;
        if (matcher.drafts.isFree(reshape) && wiring.soleUserOf(wiring.resultOf(reshape)) == id) {
            std::ranges::for_each(wiring.conversionsOf(wiring.resultOf(reshape)),
                                  [&](NodeId node) { matcher.drafts.join(node, id); });
            matcher.drafts.join(reshape, id);
        }
    }
}

}  // namespace netloupe::layers
