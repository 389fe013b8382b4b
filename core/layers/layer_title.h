#pragma once

#include "core/layers/layer_facts.h"

namespace netloupe {

/// The layer's parts, each with the sizes that an engineer asks for first: a window and channels, or heads. What is
/// not known is left out.
std::string layerTitle(const LayerFacts& facts, LayerId id, std::span<const LayerWeight> weights);

/// Of a convolution or a linear layer; nothing if it is unknown.
std::optional<std::int64_t> outputChannelsOf(const LayerFacts& facts, LayerId id, std::span<const LayerWeight> weights);

}  // namespace netloupe
