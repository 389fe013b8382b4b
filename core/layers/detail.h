#pragma once

#include "core/model/model.h"

namespace netloupe {

/// The level at which a graph is shown.
enum class Detail : std::uint8_t { Auto, Layers, Operators };

/// Auto is layers for a graph of over 100 boxes. A file of weights alone has no layers.
bool showsLayers(const Graph& graph, Detail detail);

/// The graph to show first: the main one or, as long as a graph is only a branch or a call, the largest graph within.
GraphId openingGraph(const Model& model);
/// The same, but never a reconstructed one: files of weights are compared tensor by tensor.
inline GraphId comparedGraph(const Model& model) {
    return model.architecture ? mainGraph : openingGraph(model);
}

}  // namespace netloupe
