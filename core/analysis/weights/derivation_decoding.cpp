#include <array>

#include "core/analysis/weights/derivation.h"
#include "core/analysis/weights/scale_roles.h"
#include "core/model/errors.h"
#include "core/model/hashing.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/entry_map.h"
#include "core/tensor/views.h"

namespace netloupe::weights {

namespace {

bool isUniform(const Quantization& quantization) {
    const auto isSingle = [](const TensorPtr& part) { return !part || part->elementCount() == 1; };
    return isSingle(quantization.scales) && isSingle(quantization.zeroPoints) && isSingle(quantization.gains) &&
           isSingle(quantization.offsets);
}

}  // namespace

std::optional<DecodedInput> Derivation::decodingByFormat(const Site& site) const {
    if (!site.model().decodeInput) {
        return std::nullopt;
    }
    const auto constantAt = [&](std::size_t position) { return site.parameter(site.node().input(position)); };
    return site.model().decodeInput({site.node(), site.position(), current(), constantAt});
}

/// Of codes that have been cast, and are now multiplied.
std::optional<Quantization> Derivation::scalingAt(const Site& site) const {
    const TensorPtr factor =
        isCast_ && site.node().inputs.size() == 2 ? site.constant(site.node().input(1 - site.position())) : nullptr;
    if (!factor) {
        return std::nullopt;
    }
    const TensorPtr codes = current();
    const Quantization quantization =
        broadcastQuantization({.scales = factor, .zeroPoints = subtracted_}, codes->shape.size());
    const bool fits = isSelection_ || EntryMap::of(*quantization.scales, quantization, codes->shape);
    return fits ? std::optional(quantization) : std::nullopt;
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

    std::optional<Quantization> quantization;
    if (own && own->quantization) {
        quantization = *own->quantization;
    } else if (kindOf(site.node()) == OperatorKind::Multiply && !hasTrait(site.node(), Trait::Quantized)) {
        quantization = scalingAt(site);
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
