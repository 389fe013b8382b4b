#include <algorithm>
#include <cmath>

#include "core/layers/patterns.h"
#include "core/layers/vocabulary.h"

namespace netloupe::layers {
namespace {

/// The new shape is the batch, the groups and all the rest.
bool dividesIntoGroups(const Matcher& matcher, NodeId reshape, OperatorKind norm) {
    const auto sizes = matcher.constants.argumentOf(reshape, InputRole::NewShape, "shape");
    if (!sizes || sizes->size() != 3 || (*sizes)[1] <= 0) {
        return false;
    }
    if ((*sizes)[2] == -1) {
        return true;
    }
    // With the rest spelled out, it could as well be a sequence of tokens.
    const ValueId whole = matcher.wiring.leftOf(reshape);
    const auto channels = static_cast<double>(matcher.constants.sizeOf(whole, 1).value_or(0));
    return norm == OperatorKind::InstanceNorm && channels > (*sizes)[1] && std::fmod(channels, (*sizes)[1]) == 0 &&
           !matcher.constants.differAlong(whole, matcher.wiring.resultOf(reshape), 0);
}

/// Those that follow the value one after another. Converters add one of their own on each side.
std::vector<NodeId> reshapesAfter(const Matcher& matcher, ValueId value) {
    std::vector<NodeId> reshapes;
    for (NodeId next = matcher.wiring.soleUserOf(value);
         reshapes.size() < 2 && matcher.wiring.is(next, OperatorKind::Reshape) && matcher.drafts.isFree(next);
         next = matcher.wiring.soleUserOf(matcher.wiring.resultOf(next))) {
        reshapes.push_back(next);
    }
    return reshapes;
}

}  // namespace

void matchGroupNorm(const Matcher& matcher, NodeId reshape) {
    using enum OperatorKind;
    const Wiring& wiring = matcher.wiring;
    Drafts& drafts = matcher.drafts;
    if (!wiring.is(reshape, Reshape)) {
        return;
    }
    std::vector<NodeId> steps = reshapesAfter(matcher, wiring.resultOf(reshape));
    const NodeId norm = drafts.soleDraftAfter(wiring.resultOf(steps.empty() ? reshape : steps.back()));
    if (norm == noNode) {
        return;
    }
    const bool isOperator = drafts.partsOf(norm).empty();
    const LayerPart inner = isOperator ? LayerPart{.kind = wiring.kindOf(norm), .node = norm} : drafts.partsOf(norm)[0];
    // Over the last axis, and with no gain of its own, one normalisation is the other.
    const bool hasOwnGain = isOperator && wiring.rightOf(norm) != noValue;
    const bool normalisesRows = inner.kind == InstanceNorm || (inner.kind == LayerNorm && !hasOwnGain);
    if (inner.kind != GroupNorm && !(normalisesRows && dividesIntoGroups(matcher, reshape, inner.kind))) {
        return;
    }
    const std::vector<NodeId> back = reshapesAfter(matcher, drafts.resultOf(norm));
    if (back.empty() || (isOperator && wiring.isData(wiring.rightOf(norm)))) {
        return;
    }
    steps.push_back(norm);
    steps.insert(steps.end(), back.begin(), back.end());
    std::ranges::for_each(steps, [&](NodeId step) { drafts.append(reshape, step); });
    drafts.partsOf(reshape) = {partOfKind(GroupNorm, wiring.graph(), inner.node)};
}

}  // namespace netloupe::layers
