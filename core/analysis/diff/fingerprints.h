#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe {

/// Hashes of a graph's nodes that owe nothing to names or to the order of the file.
struct Fingerprints {
    using Hashes = std::vector<std::uint64_t>;

    /// `labels` tells the graph's inputs and outputs apart, by value; it is 0 for the rest.
    Fingerprints(const Model& model, GraphId id, const Hashes& labels, const Progress& progress);

    std::vector<NodeId> order;
    /// Each adds to the one before: the operator, the shapes of its weights, its attributes and a sample of its
    /// weights.
    Hashes kind;
    Hashes shaped;
    Hashes local;
    /// With all that comes before the node, with all that comes after it, and with both.
    Hashes upstream;
    Hashes downstream;
    Hashes whole;
};

/// Of the type, the shape and the first elements.
std::uint64_t sampleOf(const Tensor& tensor, const Progress& progress);

/// Graphs count only as being graphs, and tensors by a sample.
std::uint64_t hashOf(const AttributeValue& value, const Progress& progress);

/// Those that say something: not defaults, and not the node's own constant.
std::vector<const Attribute*> significantAttributes(const Graph& graph, const Node& node);

}  // namespace netloupe
