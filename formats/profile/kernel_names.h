#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "core/model/model.h"

namespace netloupe {

/// Finds the node behind a kernel of ONNX Runtime, which names it after its node, after the node's result, or by its
/// type and position.
class KernelNames {
public:
    explicit KernelNames(const Model& model);

    std::optional<Place> find(std::string name, const std::string& type) const;

private:
    Place leaderOf(Place last, const std::string& type) const;

    const Model& model_;
    std::unordered_map<std::string, Place> byName_;
    std::unordered_map<std::string, Place> byResult_;
};

}  // namespace netloupe
