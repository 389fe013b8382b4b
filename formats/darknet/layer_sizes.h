#pragma once

#include <optional>
#include <span>

#include "formats/darknet/sections.h"

namespace netloupe::darknet {

/// Channels, height and width. A size that cannot be told is negative.
struct MapSize {
    std::int64_t channels = -1;
    std::int64_t height = -1;
    std::int64_t width = -1;

    std::int64_t count() const;
};

/// The file of weights has no sizes, so they must be followed through the layers. `inputs` is not empty.
MapSize resultSizeOf(const Section& layer, std::span<const MapSize> inputs);

struct WeightShape {
    const char* port;
    std::vector<std::int64_t> shape;
};

/// In the order of the file. Nothing for a layer whose weights are not known.
std::optional<std::vector<WeightShape>> weightShapesOf(const Section& layer, std::span<const MapSize> inputs);

}  // namespace netloupe::darknet
