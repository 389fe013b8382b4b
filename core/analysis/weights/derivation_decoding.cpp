#include <array>

#include "core/analysis/weights/derivation.h"
#include "core/analysis/weights/scale_roles.h"
#include "core/model/errors.h"
#include "core/model/hashing.h"
#include "core/tensor/computed_data.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/elements.h"
#include "core/tensor/entry_map.h"
#include "core/tensor/views.h"

namespace netloupe::weights {

namespace {

bool isUniform(const Quantization& quantization) {
    const auto isSingle = [](const TensorPtr& part) { return !part || part->elementCount() == 1; };
    return isSingle(quantization.scales) && isSingle(quantization.zeroPoints) && isSingle(quantization.gains) &&
           isSingle(quantization.offsets);
}

TensorPtr reciprocalOf(const TensorPtr& divisors) {
    auto result = std::make_shared<Tensor>(Tensor{.dtype = ElementType::Float64, .shape = divisors->shape});
    result->setData(decodedWhole<double>([divisors](const std::stop_token& stop) {
        std::vector<double> numbers = allNumbers(*divisors, stop);
        std::ranges::for_each(numbers, [](double& number) { number = 1 / number; });
        return numbers;
    }));
    return result;
}

/// The only user of the node's result, if that adds something to it.
NodeId additionAfter(const Site& site) {
    const ValueId result = site.node().soleOutput();
    if (result == noValue || site.graph()[result].consumers.size() != 1) {
        return noNode;
    }
    const NodeId user = site.graph()[result].consumers[0];
    return kindOf(site.graph()[user]) == OperatorKind::Add && site.graph()[user].inputs.size() == 2 ? user : noNode;
}

/// Null unless a constant is added that has an entry for each scale, or one for all.
TensorPtr offsetsAfter(const Site& site, const Tensor& scales) {
    const NodeId user = additionAfter(site);
    if (user == noNode) {
        return nullptr;
    }
    const IdList<ValueId>& terms = site.graph()[user].inputs;
    const TensorPtr offsets = site.constant(terms[terms[0] == site.node().soleOutput() ? 1 : 0]);
    return offsets && (offsets->shape == scales.shape || offsets->elementCount() == 1) ? offsets : nullptr;
}

}  // namespace

std::optional<DecodedInput> Derivation::decodingByFormat(const Site& site) const {
    if (!site.model().decodeInput) {
        return std::nullopt;
    }
    const auto constantAt = [&](std::size_t position) { return site.parameter(site.node().input(position)); };
    return site.model().decodeInput({site.node(), site.position(), current(), constantAt});
}

/// Of codes that have been cast, and are now multiplied or divided.
std::optional<Quantization> Derivation::scalingAt(const Site& site) const {
    const bool divides = kindOf(site.node()) == OperatorKind::Divide;
    const bool isScaled = isCast_ && site.node().inputs.size() == 2 && !(divides && site.position() == 1);
    const TensorPtr factor = isScaled ? site.constant(site.node().input(1 - site.position())) : nullptr;
    if (!factor) {
        return std::nullopt;
    }
    const TensorPtr codes = current();
    const Quantization quantization = broadcastQuantization({.scales = divides ? reciprocalOf(factor) : factor,
                                                             .zeroPoints = subtracted_,
                                                             .offsets = offsetsAfter(site, *factor)},
                                                            codes->shape.size());
    const bool fits = isSelection_ || EntryMap::of(*quantization.scales, quantization, codes->shape);
    return fits ? std::optional(quantization) : std::nullopt;
}

/// Of a table's rows, where the indices that pick them also pick their scales.
std::optional<Quantization> Derivation::scalesOfRowsAt(const Site& site) const {
    const Graph& graph = site.graph();
    const auto producerOf = [&](ValueId value) {
        return value != noValue && graph[value].producer != noNode ? &graph[graph[value].producer] : nullptr;
    };
    if (!lookup_ || lookup_->axis != 0 || !isCast_ || subtracted_ || site.node().inputs.size() != 2) {
        return std::nullopt;
    }
    const Node* source = producerOf(site.node().input(1 - site.position()));
    const bool isReshaped = source != nullptr && kindOf(*source) == OperatorKind::Reshape;
    source = isReshaped ? producerOf(source->input(0)) : source;
    if (source == nullptr || kindOf(*source) != OperatorKind::Gather ||
        lookup_->site.place().graph != site.place().graph ||
        inputWithRole(*source, InputRole::Indices) != inputWithRole(lookup_->site.node(), InputRole::Indices)) {
        return std::nullopt;
    }
    const TensorPtr scales = site.constant(inputWithRole(*source, InputRole::Data));
    const std::vector<std::int64_t> table = current()->shape;
    if (!scales || scales->shape.empty() || scales->shape[0] != table[0] ||
        std::cmp_not_equal(scales->elementCount(), table[0]) || (!isReshaped && scales->shape.size() != table.size())) {
        return std::nullopt;
    }
    return Quantization{.scales = reshaped(scales, {table[0]}), .axis = 0};
}

bool Derivation::decodeFor(const Site& site) {
    try {
        return !hasTrait(site.node(), Trait::Quantizes) && tryToDecode(site);
    } catch (const Error& error) {
        giveUp(error.what());
        return true;
    }
}

bool Derivation::tryToDecode(const Site& site) {
    const std::optional<DecodedInput> own = decodingByFormat(site);
    if (own && own->values) {
        if (isSelection_) {
            throw Error("only a part of it is unpacked");
        }
        if (own->values->state != DataState::Present && weight_.inStoredOrder->state == DataState::Present) {
            throw Error(own->values->problem);
        }
        adopt({.inStoredOrder = own->values, .quantization = own->quantization, .packing = own->packing});
        weight_.decodingKey =
            mixAll(mixIn(site.constantsKey(), std::hash<std::string>()(own->packing)), own->values->shape);
        weight_.axes = own->axes;
        return true;
    }
    if (own) {
        weight_.axes = own->axes;
    }
    if (!holdsCodes_) {
        return false;
    }
    if (site.node().details->calls && site.node().op->info == nullptr && bitsOf(current()->dtype.element) <= 16) {
        throw Error("its codes are used within a function, where they are not followed");
    }
    const OperatorKind kind = hasTrait(site.node(), Trait::Quantized) ? OperatorKind::Unknown : kindOf(site.node());
    std::optional<Quantization> quantization = kind == OperatorKind::Multiply ? scalesOfRowsAt(site) : std::nullopt;
    if (quantization) {
        // These scales are of the whole table.
        isSelection_ = false;
    } else if (own && own->quantization) {
        quantization = *own->quantization;
    } else if (kind == OperatorKind::Multiply || kind == OperatorKind::Divide) {
        quantization = scalingAt(site);
        offsetNode_ = quantization && quantization->offsets ? additionAfter(site) : noNode;
    } else {
        quantization = quantizationByRoles(site, *current());
    }
    if (quantization) {
        dequantizeBy(*quantization, site.constantsKey());
    }
    return quantization.has_value();
}

/// The axes of a lookup's result are those of its table, with the indices' in place of one.
std::int64_t Derivation::axisBeforeLookup(std::int64_t axis) const {
    const std::int64_t rank = std::ssize(current()->shape);
    if (lookup_ && axis >= 0 && axis < lookup_->axis) {
        return axis;
    }
    if (lookup_ && axis >= 0) {
        const std::optional<Shape>& result = lookup_->site.inferredTypeOf(lookup_->site.node().firstOutput()).shape;
        axis -= result ? std::ssize(*result) : 0;
    }
    if (lookup_ && axis < 0 && rank + axis > lookup_->axis) {
        return rank + axis;
    }
    throw Error("its scales belong to the part that is picked from it");
}

Quantization Derivation::convert(Quantization quantization, const Conversion& conversion) {
    std::size_t kept = isUniform(quantization) ? 0 : moves_.size();
    const std::int64_t rank = std::ssize(current()->shape);
    if (isUniform(quantization)) {
        quantization.axis.reset();
        quantization.block = 0;
    } else if (isSelection_) {
        if (!quantization.axis || quantization.block != 0) {
            throw Error("its scales belong to the part that is picked from it");
        }
        quantization.axis = axisBeforeLookup(*quantization.axis);
    }
    if (quantization.axis && *quantization.axis >= -rank && *quantization.axis < rank) {
        quantization.axis = (*quantization.axis + rank) % rank;
        for (; kept > 0 && quantization.block == 0 && !moves_[kept - 1].order.empty(); --kept) {
            quantization.axis = moves_[kept - 1].order[*quantization.axis];
        }
    }

    TensorPtr converted = conversion(afterMoves(kept), quantization);
    if (converted->state != DataState::Present && weight_.inStoredOrder->state == DataState::Present) {
        throw Error(converted->problem);
    }
    while (kept-- > 0) {
        const Move& move = moves_[kept];
        converted = move.order.empty() ? reshaped(converted, move.from) : permuted(converted, inverseOf(move.order));
    }
    weight_.inStoredOrder = converted;
    weight_.decodingKey = mixAll(weight_.decodingKey, std::array{quantization.axis.value_or(-1), quantization.block});
    return quantization;
}

void Derivation::dequantizeBy(const Quantization& quantization, std::uint64_t constantsKey) {
    weight_.quantization = std::make_shared<const Quantization>(convert(quantization, dequantized));
    weight_.decodingKey = mixIn(weight_.decodingKey, constantsKey);
    holdsCodes_ = false;
    subtracted_.reset();
}

void Derivation::adopt(const LogicalWeight& later) {
    if (!later.packing.empty()) {
        moves_.clear();
    }
    weight_.inStoredOrder = later.inStoredOrder;
    weight_.quantization = later.quantization;
    weight_.packing = later.packing;
    weight_.problem = later.problem;
    weight_.decodingKey = later.decodingKey;
    holdsCodes_ = false;
    subtracted_.reset();
}

void Derivation::giveUp(std::string problem) {
    weight_.decodingKey = std::hash<std::string>()(problem);
    weight_.problem = std::move(problem);
    holdsCodes_ = false;
    subtracted_.reset();
}

}  // namespace netloupe::weights
