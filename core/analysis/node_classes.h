#pragma once

#include "core/model/model.h"

namespace netloupe {

enum class NodeClass : std::uint8_t {
    /// It computes on the model's data.
    Live,
    /// It only holds stored tensors.
    Stored,
    /// It computes from stored tensors alone.
    Constant,
    /// It computes from the sizes of tensors, and never from their elements.
    ShapeArithmetic,
};

/// `order` is topological.
std::vector<NodeClass> classifyNodes(const Model& model, const Graph& graph, std::span<const NodeId> order);

}  // namespace netloupe
