#pragma once

#include "core/layers/layer_facts.h"

namespace netloupe {

/// Each figure is absent if neither parameters nor shapes tell it.
struct AttentionHeads {
    std::optional<std::int64_t> count;
    std::optional<std::int64_t> size;
    /// Of keys and values.
    std::optional<std::int64_t> keyCount;
    /// Keys and values of earlier runs are joined to the new ones.
    bool hasCache = false;
};

/// `main` is the layer's operator for attention, or the product that gives its scores.
AttentionHeads headsOf(const LayerFacts& facts, LayerId id, NodeId main);

}  // namespace netloupe
