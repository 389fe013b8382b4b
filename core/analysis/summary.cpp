#include "core/analysis/summary.h"

#include <algorithm>
#include <map>

#include <tsl/robin_map.h>

#include "core/analysis/costs.h"
#include "core/model/tensor_set.h"

namespace netloupe {

std::vector<OperatorCount> countOperators(std::span<const Graph> graphs, const std::vector<bool>* chosen) {
    std::map<std::string_view, OperatorCount> byType;
    tsl::robin_map<const Operator*, OperatorCount*, AddressHash> known;
    for (const Graph& graph : graphs) {
        for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
            const Node& node = graph.nodes[index];
            if (chosen == nullptr || (*chosen)[index]) {
                OperatorCount*& entry = known[&*node.op];
                entry = entry != nullptr ? entry : &byType[node.shownType()];
                if (entry->count++ == 0) {
                    entry->type = node.shownType();
                    entry->category = node.op->category;
                }
            }
        }
    }
    std::vector<OperatorCount> counts;
    std::ranges::transform(byType, std::back_inserter(counts), [](auto& entry) { return std::move(entry.second); });
    std::ranges::stable_sort(counts, std::greater(), &OperatorCount::count);
    return counts;
}

namespace {

std::span<const Graph> graphsOf(const Model& model, std::optional<GraphId> only) {
    return only ? std::span(&model[*only], 1) : model.storedGraphs();
}

Summary withoutOperators(const Model& model, std::optional<GraphId> only) {
    Summary summary;
    Cost total;
    std::map<ElementType, Cost> floats;
    TensorSet seen;
    for (const Graph& graph : graphsOf(model, only)) {
        summary.nodes += graph.nodes.size();
        for (const Value& value : graph.values) {
            // In a whole model, what a graph captures is counted where it is defined.
            const TensorPtr& stored = only ? model.definitionOf(value).tensor : value.tensor;
            if (!stored || !isFirstHolder(stored, seen)) {
                continue;
            }
            ++summary.tensors;
            const Cost cost = costOf(*stored);
            total += cost;
            if (kindOf(stored->dtype.element) == ElementKind::Float) {
                floats[stored->dtype.element] += cost;
            }
        }
    }
    summary.parameters = total.parameters;
    summary.storedBytes = total.weightBytes;
    if (!floats.empty()) {
        summary.usualType =
            std::ranges::max_element(floats, {}, [](const auto& entry) { return entry.second.parameters; })->first;
    }
    return summary;
}

}  // namespace

Summary summarize(const Model& model, std::optional<GraphId> only) {
    Summary summary = withoutOperators(model, only);
    summary.operators = countOperators(graphsOf(model, only));
    return summary;
}

ElementType usualTypeOf(const Model& model) {
    return withoutOperators(model, {}).usualType;
}

}  // namespace netloupe
