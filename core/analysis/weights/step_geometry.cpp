#include "core/analysis/weights/step_geometry.h"

#include <algorithm>
#include <numeric>

#include "core/analysis/shapes/call.h"

namespace netloupe::weights {

namespace {

using Sizes = std::vector<std::int64_t>;

std::optional<Sizes> sizesIn(const ValueType& type) {
    if (!type.shape || !std::ranges::all_of(*type.shape, &Dimension::isNumber)) {
        return std::nullopt;
    }
    Sizes sizes = sizesIn(*type.shape);
    return sizes;
}

/// What the node's rule gives for a tensor of that dtype and shape, and for one index.
ValueType resultByRule(const Site& site, const DataType& dtype, const Sizes& sizes) {
    const Node& node = site.node();
    if (node.op->info == nullptr || node.op->info->rule.empty() || node.details->hasUnreadParameters) {
        return {};
    }
    const std::vector<InputRole> roles = rolesOf(node);
    shapes::Facts facts(node.inputs.size());
    std::vector<const shapes::Fact*> inputs(facts.size());
    for (std::size_t i = 0; i < facts.size(); ++i) {
        if (node.inputs[i] == noValue) {
            continue;
        }
        inputs[i] = &facts[i];
        if (i == site.position()) {
            facts[i].dtype = dtype;
            facts[i].shape = shapes::Extents(sizes.begin(), sizes.end());
        } else if (roles[i] == InputRole::Indices) {
            facts[i].shape = shapes::Extents();
        } else if (const TensorPtr& stored = site.model().definitionOf(site.graph()[node.inputs[i]]).tensor) {
            facts[i] = shapes::Fact::of(stored);
        }
    }

    const shapes::Binding binding(node.op->info->rule);
    const shapes::Call::RunGraph noGraphs = [](GraphId, const shapes::Facts&) { return shapes::GraphRun(); };
    shapes::Call call(node, shapes::Arguments(binding, node.attributes, inputs), noGraphs);
    return call.apply().empty() ? call.output().type() : ValueType();
}

constexpr std::int64_t firstMarker = 2;

/// Sizes that differ from each other and from 1, so that each axis can be found again in the result.
Sizes markerSizes(std::size_t rank) {
    Sizes sizes(rank);
    std::iota(sizes.begin(), sizes.end(), firstMarker);
    return sizes;
}

/// Nothing unless each size of `before` occurs once in both.
std::optional<std::vector<std::size_t>> orderBetween(const Sizes& before, const Sizes& after) {
    std::vector<std::size_t> order;
    for (const std::int64_t size : after) {
        if (const auto found = std::ranges::find(before, size); found != before.end()) {
            order.push_back(found - before.begin());
        }
    }
    const auto occursOnce = [&](std::int64_t size) { return std::ranges::count(after, size) == 1; };
    const bool isClear = order.size() == before.size() && std::ranges::all_of(before, occursOnce);
    return isClear ? std::optional(order) : std::nullopt;
}

}  // namespace

std::optional<Sizes> resultShapeAt(const Site& site, const Tensor& arriving) {
    if (std::optional<Sizes> sizes = sizesIn(resultByRule(site, arriving.dtype, arriving.shape))) {
        return sizes;
    }
    return sizesIn(site.inferredTypeOf(site.node().firstOutput()));
}

ElementType resultTypeAt(const Site& site, const Tensor& arriving) {
    const ValueId result = site.node().firstOutput();
    ElementType type = site.graph()[result].type->dtype.element;
    if (type == ElementType::Unknown) {
        type = resultByRule(site, arriving.dtype, arriving.shape).dtype.element;
    }
    return type != ElementType::Unknown ? type : site.inferredTypeOf(result).dtype.element;
}

std::optional<std::vector<std::size_t>> axisOrderAt(const Site& site, const Tensor& arriving) {
    const Sizes markers = markerSizes(arriving.shape.size());
    if (const std::optional<Sizes> moved = sizesIn(resultByRule(site, arriving.dtype, markers))) {
        return orderBetween(markers, *moved);
    }
    const std::optional<Sizes> declared = sizesIn(*site.graph()[site.node().firstOutput()].type);
    return declared ? orderBetween(arriving.shape, *declared) : std::nullopt;
}

std::optional<std::size_t> lookupAxisAt(const Site& site, const Tensor& arriving) {
    const Sizes markers = markerSizes(arriving.shape.size());
    const std::optional<Sizes> left = sizesIn(resultByRule(site, arriving.dtype, markers));
    if (!left || left->size() + 1 != markers.size()) {
        return std::nullopt;
    }
    return std::ranges::mismatch(markers, *left).in1 - markers.begin();
}

}  // namespace netloupe::weights
