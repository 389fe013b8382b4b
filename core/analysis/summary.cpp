#include "core/analysis/summary.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include <fmt/format.h>

#include "core/text/display_text.h"

namespace netloupe {
namespace {

void addSaturating(std::uint64_t& total, std::uint64_t amount) {
    total += std::min(amount, UINT64_MAX - total);
}

}  // namespace

std::vector<OperatorCount> countOperators(std::span<const Graph> graphs, const std::vector<bool>* chosen) {
    std::map<std::string_view, OperatorCount> byType;
    for (const Graph& graph : graphs) {
        for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
            const Node& node = graph.nodes[index];
            if (chosen == nullptr || (*chosen)[index]) {
                OperatorCount& entry = byType[node.shownType()];
                if (entry.count++ == 0) {
                    entry.type = node.shownType();
                    entry.category = node.category;
                }
            }
        }
    }
    std::vector<OperatorCount> counts;
    std::ranges::transform(byType, std::back_inserter(counts), [](auto& entry) { return std::move(entry.second); });
    std::ranges::stable_sort(counts, std::greater(), &OperatorCount::count);
    return counts;
}

Summary summarize(const Model& model, std::optional<GraphId> only) {
    Summary summary;
    const std::span<const Graph> graphs = only ? std::span(&model[*only], 1) : std::span(model.graphs);
    std::map<ElementType, std::uint64_t> floatParameters;
    std::unordered_set<const Tensor*> seen;
    for (const Graph& graph : graphs) {
        summary.nodes += graph.nodes.size();
        for (const Value& value : graph.values) {
            if (!value.tensor || !seen.insert(value.tensor.get()).second) {
                continue;
            }
            const Tensor& tensor = *value.tensor;
            addSaturating(summary.parameters, tensor.elementCount());
            addSaturating(summary.storedBytes, tensor.storedBytes);
            if (kindOf(tensor.dtype.element) == ElementKind::Float) {
                addSaturating(floatParameters[tensor.dtype.element], tensor.elementCount());
            }
        }
    }
    summary.tensors = seen.size();
    summary.operators = countOperators(graphs);
    if (!floatParameters.empty()) {
        summary.usualType =
            std::ranges::max_element(floatParameters, {}, [](const auto& e) { return e.second; })->first;
    }
    return summary;
}

std::vector<std::pair<std::string, std::string>> overviewOf(const Model& model, const Summary& summary) {
    std::string operatorSets;
    for (const OperatorSet& set : model.operatorSets) {
        operatorSets += fmt::format("{}{} {}", operatorSets.empty() ? "" : ", ", set.domain, set.version);
    }
    std::vector<std::pair<std::string, std::string>> facts{
        {"format", model.formatName + (model.formatVersion.empty() ? "" : ", ") + model.formatVersion},
        {"producer", model.producer},
        {"operator sets", operatorSets},
        {"description", model.description},
        {"file size", byteSize(model.fileSize)},
        {"nodes", summary.nodes > 0 ? groupedDigits(summary.nodes) : ""},
        {"parameters", groupedDigits(summary.parameters)},
        {"weights", fmt::format("{} in {}", byteSize(summary.storedBytes), counted(summary.tensors, "tensor"))},
    };
    std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
    return facts;
}

}  // namespace netloupe
