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

Summary summarize(const Model& model, std::optional<GraphId> only) {
    Summary summary;
    std::map<std::string_view, OperatorCount> operators;
    std::map<ElementType, std::uint64_t> floatParameters;
    std::unordered_set<const Tensor*> seen;
    for (const Graph& graph : only ? std::span(&model[*only], 1) : std::span(model.graphs)) {
        summary.nodes += graph.nodes.size();
        for (const Node& node : graph.nodes) {
            OperatorCount& entry = operators[node.shownType()];
            if (entry.count++ == 0) {
                entry.type = node.shownType();
                entry.category = node.category;
            }
        }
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
    for (auto& entry : operators) {
        summary.operators.push_back(std::move(entry.second));
    }
    std::ranges::stable_sort(summary.operators, std::greater(), &OperatorCount::count);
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
        {"nodes", groupedDigits(summary.nodes)},
        {"parameters", groupedDigits(summary.parameters)},
        {"weights", fmt::format("{} in {}", byteSize(summary.storedBytes), counted(summary.tensors, "tensor"))},
    };
    std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
    return facts;
}

}  // namespace netloupe
