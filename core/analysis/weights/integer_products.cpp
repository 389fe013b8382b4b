#include "core/analysis/weights/integer_products.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/model/errors.h"
#include "core/tensor/elements.h"
#include "core/tensor/stored_data.h"
#include "core/tensor/views.h"

namespace netloupe::weights {

namespace {

/// Null unless one node alone uses the first result of `node`, is of that kind and has a result.
const Node* soleUserOf(const Graph& graph, const Node& node, OperatorKind kind) {
    if (node.firstOutput() == noValue || graph[node.firstOutput()].consumers.size() != 1) {
        return nullptr;
    }
    const Node& user = graph[graph[node.firstOutput()].consumers[0]];
    return kindOf(user) == kind && user.firstOutput() != noValue ? &user : nullptr;
}

/// Null unless it is of that kind.
const Node* producerOf(const Graph& graph, ValueId value, OperatorKind kind) {
    const NodeId producer = value != noValue ? graph[value].producer : noNode;
    return producer != noNode && kindOf(graph[producer]) == kind ? &graph[producer] : nullptr;
}

ValueId otherInputOf(const Node& node, ValueId one) {
    return node.input(node.input(0) == one ? 1 : 0);
}

/// What the cast result of the product is multiplied by, in up to two steps.
std::vector<ValueId> factorsAfter(const Graph& graph, const Node& product) {
    const Node* biased = soleUserOf(graph, product, OperatorKind::Add);
    const Node* last = soleUserOf(graph, biased != nullptr ? *biased : product, OperatorKind::Cast);
    std::vector<ValueId> factors;
    while (last != nullptr && factors.size() < 2) {
        const ValueId scaled = last->firstOutput();
        last = soleUserOf(graph, *last, OperatorKind::Multiply);
        if (last == nullptr) {
            break;
        }
        const ValueId factor = otherInputOf(*last, scaled);
        if (const Node* both = producerOf(graph, factor, OperatorKind::Multiply); both != nullptr && factors.empty()) {
            factors = {both->input(0), both->input(1)};
        } else {
            factors.push_back(factor);
        }
    }
    return std::ranges::count(factors, noValue) == 0 ? factors : std::vector<ValueId>();
}

/// The scales of a product's two factors.
struct ProductScales {
    /// Of the stored factor or, if `isJoint`, of both.
    TensorPtr own;
    /// Of the other factor. Null if it is found when the model runs.
    TensorPtr other;
    bool isJoint = false;
};

std::optional<ProductScales> scalesOf(const Site& site, const Node& product, InputRole otherRole) {
    const Graph& graph = site.graph();
    const std::vector<ValueId> factors = factorsAfter(graph, product);
    const Node* quantizer = producerOf(graph, inputWithRole(product, otherRole), OperatorKind::Quantize);
    const ValueId otherScale = quantizer != nullptr ? inputWithRole(*quantizer, InputRole::OutputScale) : noValue;
    const auto isOfOther = [&](ValueId factor) {
        return otherScale != noValue ? factor == otherScale : !site.constant(factor);
    };

    for (std::size_t own = 0; own < 2 && factors.size() == 2; ++own) {
        if (const TensorPtr scale = site.constant(factors[own]); scale && isOfOther(factors[1 - own])) {
            return ProductScales{scale, site.constant(factors[1 - own])};
        }
    }
    // An optimiser multiplies two stored scales ahead of time.
    const ProductScales joint{factors.empty() ? nullptr : site.constant(factors[0]), site.constant(otherScale), true};

    const bool isUsable = joint.own && joint.other && joint.other->elementCount() == 1;
    return isUsable ? std::optional(joint) : std::nullopt;
}

/// Scales that were broadcast against a convolution's result, as one for each channel. Null if they lie otherwise.
TensorPtr scalesOfChannels(const TensorPtr& scales, const Node& convolution, std::size_t rank) {
    const auto count = static_cast<std::int64_t>(scales->elementCount());
    const std::size_t fromEnd = layoutOf(convolution) == DataLayout::ChannelsLast ? 1 : rank - 1;
    const bool liesAlongChannels =
        fromEnd >= 1 && fromEnd <= scales->shape.size() && scales->shape[scales->shape.size() - fromEnd] == count;
    return count == 1 || liesAlongChannels ? reshaped(scales, {count}) : nullptr;
}

}  // namespace

Quantization scaleAfterProduct(const Site& site, const Tensor& codes) {
    const bool isWeight = site.role() == InputRole::Weight;
    const std::optional<ProductScales> found =
        hasTrait(site.node(), Trait::HasProducts)
            ? scalesOf(site, site.node(), isWeight ? InputRole::Data : InputRole::Weight)
            : std::nullopt;
    Quantization quantization{.scales = found ? found->own : nullptr};
    if (quantization.scales && quantization.entryCount() != 1) {
        // Only scales that vary with the weight's outputs can be applied after the sums.
        const bool variesByColumn = quantization.scales->shape.size() < 2 || quantization.scales->shape.end()[-2] == 1;
        if (isWeight && kindOf(site.node()) != OperatorKind::MatrixProduct) {
            quantization.scales = scalesOfChannels(quantization.scales, site.node(), codes.shape.size());
        } else if (!isWeight || !variesByColumn) {
            quantization.scales = nullptr;
        } else if (std::cmp_equal(quantization.entryCount(), quantization.scales->shape.back())) {
            quantization.scales = reshaped(quantization.scales, {quantization.scales->shape.back()});
        }
    }
    if (!quantization.scales) {
        throw Error("the scale of its codes is not known");
    }
    if (found->isJoint) {
        quantization.gains = vectorOf(ElementType::Float64, std::vector{1 / allNumbers(*found->other)[0]});
    }
    return quantization;
}

std::optional<Quantization> scaleOfAddedBias(const Site& site) {
    const Graph& graph = site.graph();
    const ValueId sums = otherInputOf(site.node(), site.node().input(site.position()));
    if (sums == noValue || graph[sums].producer == noNode) {
        return std::nullopt;
    }
    const Node& product = graph[graph[sums].producer];
    if (!hasTrait(product, Trait::Quantized) || !hasTrait(product, Trait::HasProducts)) {
        return std::nullopt;
    }
    const std::optional<ProductScales> found = scalesOf(site, product, InputRole::Data);
    if (!found || !found->other) {
        throw Error("the scale of its codes is not stored");
    }
    return Quantization{.scales = found->own, .gains = found->isJoint ? nullptr : found->other};
}

}  // namespace netloupe::weights
