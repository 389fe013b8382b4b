#pragma once

#include "core/layers/constants.h"
#include "core/layers/drafts.h"

namespace netloupe::layers {

struct Matcher {
    const Wiring& wiring;
    Constants& constants;
    Drafts& drafts;
};

/// Claims a pattern if the free step is the one that it is sought from. docs/layers.md describes each.
using Pattern = void (*)(const Matcher&, NodeId);

/// An activation or a normalisation, from its first step.
void matchFormula(const Matcher& matcher, NodeId first);
/// From the reshape that divides the channels into groups.
void matchGroupNorm(const Matcher& matcher, NodeId reshape);
/// A rotary embedding, from its last step.
void matchRotation(const Matcher& matcher, NodeId last);
void matchAttention(const Matcher& matcher, NodeId softmax);

}  // namespace netloupe::layers
