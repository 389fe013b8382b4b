#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "core/model/graph.h"

namespace netloupe {

/// Finds the node of one graph behind a kernel of ONNX Runtime, which names it after its node, after the node's result,
/// or by its type and position.
class KernelNames {
public:
    explicit KernelNames(const Graph& graph);

    /// Only if the runtime ran the node as it is.
    std::optional<NodeId> findUnchanged(const std::string& name, const std::string& type) const;
    std::optional<NodeId> find(std::string name, const std::string& type) const;

private:
    NodeId leaderOf(NodeId last, const std::string& type) const;

    const Graph& graph_;
    std::unordered_map<std::string, NodeId> byName_;
    std::unordered_map<std::string, NodeId> byResult_;
};

}  // namespace netloupe
