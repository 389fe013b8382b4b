#include "core/deployment/learned_parameters.h"

#include <algorithm>
#include <unordered_map>

#include "core/analysis/weights/site.h"
#include "core/analysis/weights/weight_finder.h"
#include "core/model/meaning.h"
#include "core/model/ordering.h"
#include "core/model/unpacked_tensor.h"

namespace netloupe {
namespace {

using LearnedCounts = std::unordered_map<const Tensor*, std::uint64_t>;

bool isLearnedByRole(InputRole role) {
    using enum InputRole;
    return role == Weight || role == RecurrentWeight || role == Bias || role == Mean || role == Variance;
}

/// Such as a table that is looked up, or an embedding of positions that is added.
bool mayBeLearned(InputRole role) {
    using enum InputRole;
    return role == Data || role == Operand || role == Residual || role == Other || role == Query;
}

bool holdsRealNumbers(const Tensor& tensor) {
    const ElementKind kind = kindOf(tensor.dtype.element);
    return kind == ElementKind::Float || kind == ElementKind::Complex;
}

/// Older transformers store their causal mask, as 1×1×n×n.
bool looksLikeMask(const Tensor& tensor) {
    const std::vector<std::int64_t>& shape = tensor.shape;
    return shape.size() == 4 && shape[0] == 1 && shape[1] == 1 && shape[2] == shape[3] && shape[2] >= 32;
}

/// Arithmetic on codes that were cast, or on the scale of a dynamic quantisation, has only further scales.
bool appliesScales(const Graph& graph, const Node& node, const Shapes& shapes) {
    const auto comesFromCodes = [&](ValueId input) {
        if (input == noValue || graph[input].producer == noNode) {
            return false;
        }
        const Node& source = graph[graph[input].producer];
        const bool isCast = kindOf(source) == OperatorKind::Cast && source.input(0) != noValue;
        return hasTrait(source, Trait::Quantizes) ||
               (isCast && isInteger(shapes.typeOf(graph[source.input(0)]).dtype.element));
    };
    return hasTrait(node, Trait::Elementwise) && std::ranges::any_of(node.inputs, comesFromCodes);
}

/// By node: its result leads to a product, or may do so outside its graph.
std::vector<bool> leadsToProducts(const Graph& graph) {
    std::vector<bool> leads(graph.nodes.size(), graph.kind != GraphKind::Entry);
    const std::vector<NodeId> order = topologicalOrder(graph);
    std::for_each(order.rbegin(), order.rend(), [&](NodeId id) {
        const bool mayMultiply = hasTrait(graph[id], Trait::HasProducts) || !innerGraphsOf(graph[id]).empty();
        leads[indexOf(id)] = leads[indexOf(id)] || mayMultiply;
        graph[id].forEachInput([&](ValueId input) {
            if (graph[input].producer != noNode && leads[indexOf(id)]) {
                leads[indexOf(graph[input].producer)] = true;
            }
        });
    });
    return leads;
}

/// After the last product, a table in plain arithmetic only decodes results, as a detector's anchors do.
bool isLearnedOperand(const Node& user, const Tensor& values, bool leadsToProduct) {
    const bool isTable = std::ranges::count_if(values.shape, [](std::int64_t size) { return size > 1; }) > 1;
    return holdsRealNumbers(values) && !looksLikeMask(values) && values.elementCount() > 1 &&
           (leadsToProduct || !isTable || kindOf(user) == OperatorKind::Gather);
}

/// Some files describe a network, and leave its weights to training.
bool lacksItsWeights(const Node& node) {
    using enum OperatorKind;
    const OperatorKind kind = kindOf(node);
    return node.inputs.size() == 1 && (kind == Convolution || kind == TransposedConvolution || kind == MatrixProduct);
}

/// False if a weight cannot be counted.
bool countInputs(const Findings& findings, const Place& place, bool leadsToProduct, WeightFinder& finder,
                 LearnedCounts& counts) {
    const Model& model = *findings.model;
    const Node& node = model[place.graph][place.node];
    if (lacksItsWeights(node)) {
        return false;
    }
    if (node.inputs.size() > weights::mostInputsWithRoles ||
        appliesScales(model[place.graph], node, *findings.shapes)) {
        return true;
    }
    const std::vector<InputRole> roles = rolesOf(node);
    for (std::size_t i = 0; i < roles.size(); ++i) {
        const bool isWeight = isLearnedByRole(roles[i]);
        const std::optional<LogicalWeight> weight = node.inputs[i] != noValue && (isWeight || mayBeLearned(roles[i]))
                                                        ? finder.weightAt(place, i)
                                                        : std::nullopt;
        if (!weight) {
            continue;
        }
        const Tensor& stored = *model[weight->stored.graph][weight->stored.value].tensor;
        const bool isCodes = !holdsRealNumbers(*weight->values);
        // Codes that a table does not explain may hold several weights each.
        const bool mayBePacked = stored.dtype == ElementType::UInt8 && stored.shape.size() > 1;
        if (isCodes && mayBePacked && (kindOf(node) == OperatorKind::Unknown || (isWeight && weight->axes.empty()))) {
            return false;
        }
        if (isWeight || isLearnedOperand(node, *weight->inStoredOrder, leadsToProduct)) {
            counts[&stored] = std::max(counts[&stored], weight->values->elementCount());
        }
    }
    return true;
}

/// Without operators, nothing tells scales from weights or says how codes are packed.
bool countLoneTensors(const Graph& graph, LearnedCounts& counts) {
    for (const Value& value : graph.values) {
        if (!value.tensor || looksLikeMask(*value.tensor) || value.details->isScale) {
            continue;
        }
        if (value.details->unpacked || value.details->quantization) {
            counts[value.tensor.get()] = unpackedTensorOf(value).elementCount();
            continue;
        }
        const ElementType type = value.tensor->dtype.element;
        const bool isNarrow = bitsOf(type) <= 8 && type != ElementType::Bool;
        if (value.tensor->shape.size() > 1 && (isNarrow || type == ElementType::Int32)) {
            return false;
        }
        if (holdsRealNumbers(*value.tensor) && !value.tensor->shape.empty()) {
            counts[value.tensor.get()] = value.tensor->elementCount();
        }
    }
    return true;
}

}  // namespace

std::optional<std::uint64_t> learnedParameters(const Findings& findings, const Progress& progress) {
    const Model& model = *findings.model;
    if (model.architecture) {
        return model.architecture->parameters;
    }
    WeightFinder finder(model, progress.stop, findings.shapes);
    LearnedCounts counts;
    if (model[mainGraph].nodes.empty() && !countLoneTensors(model[mainGraph], counts)) {
        return std::nullopt;
    }
    for (std::size_t graph = 0; graph < model.graphs.size(); ++graph) {
        const std::vector<bool> leads = leadsToProducts(model.graphs[graph]);
        for (std::size_t node = 0; node < model.graphs[graph].nodes.size(); ++node) {
            progress.throwIfCancelled();
            if (!countInputs(findings, Place::of(idAt<GraphId>(graph), idAt<NodeId>(node)), leads[node], finder,
                             counts)) {
                return std::nullopt;
            }
        }
    }
    std::uint64_t total = 0;
    std::ranges::for_each(counts, [&](const auto& entry) { total += std::min(entry.second, UINT64_MAX - total); });
    return total;
}

}  // namespace netloupe
