#include "formats/profile/inlined_calls.h"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/model/meaning.h"

namespace netloupe {

namespace {

/// Functions that call each other can stand for exponentially many nodes.
constexpr std::size_t mostCopies = 1'000'000;
constexpr std::size_t deepestCopy = 32;

/// A nameless node goes by its type and number, and a second copy has a token after its function's name.
std::string commonNameOf(const Kernel& kernel) {
    static const RE2 token("_token_[0-9]+");
    if (kernel.name == fmt::format("{}_{}", kernel.type, kernel.number)) {
        return kernel.type;
    }
    std::string name = kernel.name;
    RE2::Replace(&name, token, "");
    return name.starts_with("_inlfunc_") ? name : std::string();
}

}  // namespace

InlinedCalls::InlinedCalls(const Model& model, GraphId graph) {
    for (std::size_t index = 0; index < model[graph].nodes.size(); ++index) {
        if (model[graph].nodes[index].details->calls) {
            copies_.push_back({Place::of(graph, idAt<NodeId>(index))});
        }
    }
    for (std::size_t next = 0; next < copies_.size(); ++next) {
        const Node& call = model[copies_[next].node.graph][copies_[next].node.node];
        if (!call.details->calls) {
            continue;
        }
        const Graph& function = model[*call.details->calls];
        if (copies_.size() + function.nodes.size() > mostCopies || pathOf(next).size() > deepestCopy) {
            copiesByName_.clear();
            return;
        }
        for (std::size_t index = 0; index < function.nodes.size(); ++index) {
            const Node& node = function.nodes[index];
            if (!node.details->calls && !hasTrait(node, Trait::Constant)) {
                const std::string name = fmt::format("_inlfunc_{}_{}", call.op->type, node.name);
                copiesByName_[node.name.empty() ? node.op->type : name].push_back(copies_.size());
            }
            copies_.push_back({Place::of(*call.details->calls, idAt<NodeId>(index)), next});
        }
    }
}

std::vector<Place> InlinedCalls::pathOf(std::size_t copy) const {
    std::vector<Place> path;
    for (std::optional<std::size_t> step = copy; step; step = copies_[*step].caller) {
        path.push_back(copies_[*step].node);
    }
    return path;
}

std::vector<std::vector<Place>> InlinedCalls::find(std::span<const Kernel* const> kernels) const {
    std::map<std::string, std::vector<std::size_t>> kernelsByName;
    for (std::size_t index = 0; index < kernels.size() && !copiesByName_.empty(); ++index) {
        kernelsByName[commonNameOf(*kernels[index])].push_back(index);
    }
    std::vector<std::vector<Place>> paths(kernels.size());
    for (auto& [name, alike] : kernelsByName) {
        const auto found = copiesByName_.find(name);
        if (found == copiesByName_.end()) {
            continue;
        }
        const std::vector<std::size_t>& copies = found->second;
        const Place first = copies_[copies[0]].node;
        const bool isOneNode =
            std::ranges::all_of(copies, [&](std::size_t copy) { return copies_[copy].node == first; });
        std::ranges::sort(alike, {}, [&](std::size_t index) { return kernels[index]->number; });
        for (std::size_t i = 0; i < alike.size(); ++i) {
            if (alike.size() == copies.size()) {
                paths[alike[i]] = pathOf(copies[i]);
            } else if (isOneNode && alike.size() < copies.size()) {
                paths[alike[i]] = {first};
            }
        }
    }
    return paths;
}

}  // namespace netloupe
