#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/model/model.h"
#include "formats/profile/kernels.h"

namespace netloupe {

/// The nodes of functions that ONNX Runtime puts in place of a graph's calls. It numbers them in a known order: the
/// graph's own calls first, and then the calls within those.
class InlinedCalls {
public:
    InlinedCalls(const Model& model, GraphId graph);

    /// For each kernel, its node in a function and then the calls that lead to it, from the inside out. The calls are
    /// left out if they cannot be told, and all of it is if the node cannot.
    std::vector<std::vector<Place>> find(std::span<const Kernel* const> kernels) const;

private:
    struct Copy {
        Place node;
        /// The copy that called its function.
        std::optional<std::size_t> caller;
    };

    std::vector<Place> pathOf(std::size_t copy) const;

    std::vector<Copy> copies_;
    /// In order, by what their kernels' names have in common.
    std::map<std::string, std::vector<std::size_t>> copiesByName_;
};

}  // namespace netloupe
