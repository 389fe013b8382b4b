#include <algorithm>

#include "core/layers/assembly.h"
#include "core/layers/vocabulary.h"

namespace netloupe::layers {
namespace {

bool hasAttention(const Matcher& matcher, NodeId node) {
    return std::ranges::count(matcher.drafts.partsOf(node), PartFamily::Attention, &LayerPart::family) > 0;
}

/// The step is a draft with its conversions, and has no other step.
bool standsAlone(const Matcher& matcher, NodeId node) {
    const std::vector<LayerPart>& parts = matcher.drafts.partsOf(node);
    const bool endsItself =
        matcher.drafts.draftOf(node) == node && matcher.drafts.resultOf(node) == matcher.wiring.resultOf(node);
    return endsItself && (parts.empty() || (parts.size() == 1 && parts[0].kind == matcher.wiring.kindOf(node)));
}

bool picksOrRepeats(const Wiring& wiring, NodeId node) {
    using enum OperatorKind;
    constexpr std::array kinds{Reshape, Transpose, Broadcast, Tile, Slice, Split, Unstack, Gather};
    const auto isData = [&](ValueId input) { return wiring.isData(input); };
    return std::ranges::count(kinds, wiring.kindOf(node)) > 0 && isData(wiring.leftOf(node)) &&
           std::ranges::count_if(wiring.graph()[node].inputs, isData) == 1;
}

bool comesFromCache(const Wiring& wiring, ValueId value) {
    constexpr int mostSteps = 4;
    for (int steps = 0;
         steps < mostSteps && wiring.sourceOf(value) != noNode && picksOrRepeats(wiring, wiring.sourceOf(value));
         ++steps) {
        value = wiring.leftOf(wiring.sourceOf(value));
    }
    return wiring.isData(value) && wiring.sourceOf(value) == noNode;
}

bool preparesHeads(const Matcher& matcher, NodeId node) {
    const Wiring& wiring = matcher.wiring;
    switch (wiring.kindOf(node)) {
        case OperatorKind::Concat:
            return std::ranges::any_of(wiring.graph()[node].inputs,
                                       [&](ValueId input) { return comesFromCache(wiring, input); });
        case OperatorKind::Multiply:
        case OperatorKind::Divide: {
            const ValueId factor = wiring.isData(wiring.leftOf(node)) ? wiring.rightOf(node) : wiring.leftOf(node);
            return !wiring.isData(factor) && (!wiring.isConstant(factor) || matcher.constants.scalarOf(node, factor));
        }
        default: return picksOrRepeats(wiring, node);
    }
}

/// A step of the one draft that uses the step's results; noNode if there are several or none.
NodeId onlyDraftUsing(const Matcher& matcher, NodeId node) {
    NodeId found = noNode;
    for (const ValueId output : matcher.wiring.graph()[node].outputs) {
        for (const NodeId user : output != noValue ? matcher.wiring.usersOf(output) : std::span<const NodeId>()) {
            if (found != noNode && matcher.drafts.draftOf(user) != matcher.drafts.draftOf(found)) {
                return noNode;
            }
            found = user;
        }
    }
    return found;
}

}  // namespace

void widenAttention(const Matcher& matcher) {
    const std::vector<NodeId>& steps = matcher.wiring.steps();
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        const NodeId user = onlyDraftUsing(matcher, *step);
        // An operator that projects too takes whole tokens, and no heads.
        const bool takesHeads = user != noNode && hasAttention(matcher, user) &&
                                matcher.drafts.partsOf(user)[0].family != PartFamily::Linear;
        if (takesHeads && standsAlone(matcher, *step) && preparesHeads(matcher, *step)) {
            matcher.drafts.join(*step, user);
        }
    }
}

void gatherMasks(const Matcher& matcher) {
    const Wiring& wiring = matcher.wiring;
    Drafts& drafts = matcher.drafts;
    std::vector<bool> isForMasks(wiring.graph().nodes.size());
    const auto servesOnlyMasks = [&](ValueId value) {
        const auto isMaskUser = [&](NodeId user) {
            return isForMasks[indexOf(user)] || (drafts.masks.contains(value) && hasAttention(matcher, user));
        };
        return value != noValue && !wiring.leavesGraph(value) && !wiring.usersOf(value).empty() &&
               std::ranges::all_of(wiring.usersOf(value), isMaskUser);
    };
    for (auto step = wiring.steps().rbegin(); step != wiring.steps().rend() && !drafts.masks.empty(); ++step) {
        const Node& node = wiring.graph()[*step];
        if (node.outputs.empty() || !std::ranges::all_of(node.outputs, servesOnlyMasks)) {
            continue;
        }
        const bool isWithinAttention = hasAttention(matcher, *step);
        const bool hasWeights = !drafts.partsOf(*step).empty() && drafts.partsOf(*step)[0].family != PartFamily::Other;
        // A bias for relative positions multiplies the queries by a table.
        const bool multipliesData = hasTrait(node, Trait::HasProducts) && wiring.isData(wiring.rightOf(*step));
        const bool isPlain = !hasWeights && !multipliesData && wiring.kindOf(*step) != OperatorKind::Unknown &&
                             graphsIn(node.attributes).empty();
        if (isWithinAttention) {
            isForMasks[indexOf(*step)] = !hasTrait(node, Trait::HasProducts);
        } else if (isPlain && standsAlone(matcher, *step)) {
            isForMasks[indexOf(*step)] = !hasTrait(node, Trait::HasProducts);
            if (const NodeId user = onlyDraftUsing(matcher, *step); user != noNode) {
                drafts.join(*step, user);
            } else {
                drafts.partsOf(*step) = {maskPart(*step)};
            }
        }
    }
}

}  // namespace netloupe::layers
