#pragma once

#include "core/layers/described_layers.h"

namespace netloupe::pairing {

/// What a layer does to each channel after its product: a gain and then an offset. Converters fold both into the
/// weight and the bias, so both sides are compared in that form.
struct ChannelTerms {
    std::vector<double> gains;
    std::vector<double> offsets;
    bool hasOffsets = false;
    /// The weights that cannot be folded, such as those of a normalisation of each token.
    std::vector<const LayerWeight*> others;
};

/// For a layer with a matrix. Throws Error if a term cannot be read.
ChannelTerms channelTermsOf(const DescribedLayers& side, LayerId id);

}  // namespace netloupe::pairing
