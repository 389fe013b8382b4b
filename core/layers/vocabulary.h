#pragma once

#include "core/layers/layers.h"

/// Our own words for the parts of layers. They are part of the public interface.
namespace netloupe::layers {

/// A kind that we have no word for goes by the node's type.
LayerPart partOfKind(OperatorKind kind, const Graph& graph, NodeId node);

LayerPart linearPart(NodeId node);
LayerPart embeddingPart(NodeId node);
LayerPart maskPart(NodeId node);
LayerPart snakePart(NodeId node);

}  // namespace netloupe::layers
