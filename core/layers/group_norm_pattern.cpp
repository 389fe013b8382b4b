#include "core/layers/patterns.h"
#include "core/layers/vocabulary.h"

namespace netloupe::layers {
namespace {

/// The new shape is the batch, the groups and all the rest.
bool dividesIntoGroups(const Matcher& matcher, NodeId reshape) {
    const auto sizes = matcher.constants.argumentOf(reshape, InputRole::NewShape, "shape");
    return sizes && sizes->size() == 3 && (*sizes)[1] > 0 && (*sizes)[2] == -1;
}

}  // namespace

void matchGroupNorm(const Matcher& matcher, NodeId reshape) {
    using enum OperatorKind;
    const Wiring& wiring = matcher.wiring;
    Drafts& drafts = matcher.drafts;
    const bool isReshape = wiring.is(reshape, Reshape) && wiring.resultOf(reshape) != noValue;
    const NodeId norm = isReshape ? drafts.soleDraftAfter(wiring.resultOf(reshape)) : noNode;
    if (norm == noNode) {
        return;
    }
    const std::vector<LayerPart> parts = drafts.partsOf(norm);
    const OperatorKind kind = parts.empty() ? wiring.kindOf(norm) : parts[0].kind;
    if (kind != InstanceNorm && kind != GroupNorm && kind != LayerNorm) {
        return;
    }
    const NodeId back = wiring.soleUserOf(drafts.resultOf(norm));
    if (!wiring.is(back, Reshape) || !drafts.isFree(back) || (parts.empty() && wiring.isData(wiring.rightOf(norm)))) {
        return;
    }
    // Over the last axis, and with no gain of its own, one normalisation is the other.
    const bool hasOwnGain = kind == LayerNorm && parts.empty() && wiring.rightOf(norm) != noValue;
    if (kind != GroupNorm && (hasOwnGain || !dividesIntoGroups(matcher, reshape))) {
        return;
    }
    const NodeId main = parts.empty() ? norm : parts[0].node;
    drafts.append(reshape, norm);
    drafts.append(reshape, back);
    drafts.partsOf(reshape) = {partOfKind(GroupNorm, wiring.graph(), main)};
}

}  // namespace netloupe::layers
