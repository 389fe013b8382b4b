#pragma once

#include "core/groups/flow.h"
#include "core/groups/item.h"
#include "core/layers/layer_facts.h"

namespace netloupe::groups {

/// Says what a group holds, as its author would: "Attention + MLP".
class ContentNames {
public:
    ContentNames(const FlowFacts& facts, const Progress& progress) : facts_(facts), progress_(progress) {}

    /// For a stack, what one block holds.
    std::string nameOf(const Item& group);

private:
    std::string convolutionsText(std::span<const LayerId> convolutions);

    const FlowFacts& facts_;
    const Progress& progress_;
    /// Where the units are nodes, layers are found only once a name needs them.
    std::optional<Layers> ownLayers_;
    std::optional<LayerFacts> layerFacts_;
};

}  // namespace netloupe::groups
