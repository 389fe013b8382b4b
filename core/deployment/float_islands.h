#pragma once

#include <string>
#include <vector>

#include "core/layers/described_layers.h"

namespace netloupe {

/// Connected layers that compute in floating point, in a model that otherwise computes on integer codes.
struct FloatIsland {
    /// In order.
    std::vector<LayerId> layers;
    /// The nodes that turn codes into real numbers on the way in, and back on the way out.
    std::vector<NodeId> conversionsIn;
    std::vector<NodeId> conversionsOut;
    /// Of the layers; nothing if some are uncounted.
    std::optional<std::uint64_t> macs;
};

/// Such as "int8", and not the wide integers of indices.
bool isQuantizedPrecision(std::string_view precision);

/// Whether some layer with a product or a lookup does.
bool computesOnCodes(const DescribedLayers& described);

/// A quick test that is true for every graph that does.
bool mayComputeOnCodes(const Graph& graph);

/// In the order of the graph. Empty unless it computes on codes.
std::vector<FloatIsland> floatIslandsOf(const DescribedLayers& described);

}  // namespace netloupe
