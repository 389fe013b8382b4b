#pragma once

#include "core/layers/patterns.h"

/// What turns patterns and the remaining operators into layers, in this order.
namespace netloupe::layers {

/// Gives their parts to the steps that no pattern has taken, unless they only rearrange.
void nameOperators(const Matcher& matcher);

/// A convolution or linear layer takes in its bias, normalisation and activation.
void extendChains(const Matcher& matcher);

/// Attention takes in what splits, repeats, scales and caches its heads.
void widenAttention(const Matcher& matcher);

/// What only prepares a mask becomes one layer, or part of the only attention that uses it.
void gatherMasks(const Matcher& matcher);

/// Slices that cut one value into parts become one layer.
void gatherSlices(const Matcher& matcher);

/// Conversions and rearrangements join the layer that they serve.
void absorbGlue(const Matcher& matcher);

Layers finishLayers(const Wiring& wiring, Drafts& drafts);

}  // namespace netloupe::layers
