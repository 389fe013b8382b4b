#pragma once

#include "app/render/tints.h"

namespace netloupe {

/// Gives a node, or the node at which a value is drawn, one of the colours of a legend.
struct Mark {
    Place place;
    /// A position in the legend's keys.
    std::size_t key = 0;
    /// Of the marks within one box, the highest shows.
    double rank = 0;
    std::string note;
};

/// noIndex if the place is in another graph, or is not drawn.
Index boxShowing(const Scene& scene, const Place& place);

/// The legend keeps only the keys that some mark has.
Tinter markTinter(ModelPtr model, Tints legend, std::vector<Mark> marks);

}  // namespace netloupe
