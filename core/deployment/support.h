#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/model/model.h"
#include "core/model/progress.h"

namespace netloupe {

/// A model set against the operator types that a target has.
struct Support {
    struct Lack {
        std::string type;
        std::vector<Place> nodes;
    };

    ModelPtr model;
    /// By graph and node: the target lacks it, or something within its subgraphs or its function.
    std::vector<std::vector<bool>> isUnsupported;
    /// The commonest first.
    std::vector<Lack> lacks;
    /// The fewest runs on the target that the main graph needs, with the other nodes between them.
    std::size_t pieces = 0;

    std::size_t unsupportedNodes() const;
};

using SupportPtr = std::shared_ptr<const Support>;

/// A type is as stored or as shown, in any case, and may start with its domain and "::". Throws Cancelled.
Support checkSupport(const ModelPtr& model, const std::vector<std::string>& types, const Progress& progress = {});

}  // namespace netloupe
