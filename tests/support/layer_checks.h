#pragma once

#include "core/layers/layers.h"

namespace netloupe::test {

/// Each layer's parts, with '+' between them, and a space between the layers.
std::string partsIn(const Model& model, GraphId graph = mainGraph);

/// What is wrong with the layers as a division of the graph's nodes; empty if nothing is.
std::string faultOf(const Layers& layers, const Graph& graph);

}  // namespace netloupe::test
