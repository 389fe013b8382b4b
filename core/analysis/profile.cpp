#include "core/analysis/profile.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text/display_text.h"
#include "core/text/json_fault.h"

namespace netloupe {
namespace {

constexpr std::uint64_t largestTrace = std::uint64_t{1} << 30U;

/// The runtime names a kernel after its node, after the node's result, or by its type and position.
class KernelNames {
public:
    explicit KernelNames(const Model& model) {
        for (const Graph& graph : model.graphs) {
            std::size_t position = 0;
            for (const Node& node : graph.nodes) {
                // Constants become weights before the rest is numbered.
                if (node.type != "Constant") {
                    byName_.emplace(node.name.empty() ? fmt::format("{}_{}", node.type, position) : node.name, &node);
                    ++position;
                }
                for (const ValueId output : node.outputs) {
                    if (output != noValue) {
                        byResult_.emplace(graph[output].name, std::pair(&graph, &node));
                    }
                }
            }
        }
    }

    const Node* find(std::string name, const std::string& type) const {
        if (const auto found = byName_.find(name); found != byName_.end()) {
            return found->second;
        }
        name.erase(0, name.starts_with("fused ") ? 6 : 0);
        name.resize(std::min(name.rfind("_token_"), name.size()));
        if (const auto found = byResult_.find(name.substr(0, name.rfind("_nchwc"))); found != byResult_.end()) {
            return leaderOf(*found->second.first, *found->second.second, type);
        }
        name.resize(name.size() - (name.ends_with('/') ? 1 : 0));
        for (const std::string& stem : {name, name.substr(0, name.rfind('/'))}) {
            if (const auto found = byName_.find(stem); found != byName_.end()) {
                return found->second;
            }
        }
        return nullptr;
    }

private:
    /// A convolution that has swallowed its normalisation and activation is named after their result.
    static const Node* leaderOf(const Graph& graph, const Node& last, const std::string& type) {
        const Node* node = &last;
        for (int steps = 0; steps < 4 && node->type != type; ++steps) {
            const NodeId before = node->input(0) == noValue ? noNode : graph[node->input(0)].producer;
            if (before == noNode) {
                break;
            }
            node = &graph[before];
        }
        return node->type == type ? node : &last;
    }

    std::unordered_map<std::string, const Node*> byName_;
    std::unordered_map<std::string, std::pair<const Graph*, const Node*>> byResult_;
};

}  // namespace

std::string Profile::summary() const {
    double matched = 0;
    std::ranges::for_each(microseconds, [&](const auto& entry) { matched += entry.second; });
    return fmt::format("mean of {}; {:.0f}% of the time belongs to nodes of the file", counted(runs, "run"),
                       matched > 0 ? 100 * matched / (matched + unmatchedMicroseconds) : 0);
}

Profile readProfile(const ByteRange& trace, const Model& model, const Progress& progress) {
    using Event = nlohmann::json::parse_event_t;
    if (trace.size() > largestTrace) {
        throw Error("the profile is larger than " + byteSize(largestTrace) + "; record fewer runs");
    }
    Profile profile;
    std::map<std::pair<std::string, std::string>, double> kernels;
    // Each event is dropped once it is counted, since a trace holds millions.
    const auto take = [&](int depth, Event event, nlohmann::json& item) {
        if (depth != 1 || event != Event::object_end) {
            return depth < 4;
        }
        progress.throwIfCancelled();
        constexpr std::string_view ending = "_kernel_time";
        const std::string name = item.value("name", "");
        profile.runs += name == "model_run" ? 1 : 0;
        if (name.ends_with(ending) && item.value("cat", "") == "Node") {
            const std::string type = item.value("args", nlohmann::json::object()).value("op_name", "");
            kernels[{name.substr(0, name.size() - ending.size()), type}] +=
                std::clamp(item.value("dur", 0.0), 0.0, 1e15);
        }
        return false;
    };
    try {
        [[maybe_unused]] const nlohmann::json rest = nlohmann::json::parse(trace.readAll(), take);
    } catch (const nlohmann::json::exception& error) {
        throw Error("this is not a profile of ONNX Runtime: " + jsonFaultText(error));
    }
    profile.runs = std::max<std::size_t>(profile.runs, 1);
    const KernelNames names(model);
    for (const auto& [kernel, total] : kernels) {
        const Node* node = names.find(kernel.first, kernel.second);
        (node != nullptr ? profile.microseconds[node] : profile.unmatchedMicroseconds) +=
            total / static_cast<double>(profile.runs);
    }
    if (profile.microseconds.empty()) {
        throw Error(kernels.empty() ? "this is not a profile of ONNX Runtime: it has no kernel times"
                                    : "none of the profile's kernels is a node of this model");
    }
    return profile;
}

}  // namespace netloupe
