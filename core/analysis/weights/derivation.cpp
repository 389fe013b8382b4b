#include "core/analysis/weights/derivation.h"

#include <algorithm>
#include <array>
#include <span>

#include "core/analysis/weights/scale_roles.h"
#include "core/analysis/weights/step_geometry.h"
#include "core/model/errors.h"
#include "core/model/hashing.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/narrowing.h"
#include "core/tensor/views.h"

namespace netloupe::weights {

namespace {

bool isWideFloat(ElementType type) {
    return kindOf(type) == ElementKind::Float && bitsOf(type) >= 16;
}

bool mayBeCodes(ElementType type) {
    return isInteger(type) ? bitsOf(type) <= 32 : kindOf(type) == ElementKind::Float && !isWideFloat(type);
}

}  // namespace

Derivation::Derivation(const Place& stored, TensorPtr tensor, const std::shared_ptr<const Quantization>& own)
    : weight_{.stored = stored, .inStoredOrder = std::move(tensor)},
      holdsCodes_(mayBeCodes(weight_.inStoredOrder->dtype.element)) {
    // On real numbers, scales only record how they would be quantised.
    if (own && !isWideFloat(weight_.inStoredOrder->dtype.element)) {
        try {
            dequantizeBy(*own, std::hash<const Quantization*>()(own.get()));
        } catch (const Error& error) {
            giveUp(error.what());
        }
    }
}

TensorPtr Derivation::afterMoves(std::size_t count) const {
    TensorPtr tensor = weight_.inStoredOrder;
    for (const Move& move : std::span(moves_).first(count)) {
        tensor = move.order.empty() ? reshaped(tensor, move.to) : permuted(tensor, move.order);
    }
    return tensor;
}

bool Derivation::passThrough(const Site& site) {
    const bool isOperand = site.role() == InputRole::Data || site.role() == InputRole::Operand;
    if (!isOperand || site.node().soleOutput() == noValue || !site.node().op->fusedActivation.empty() ||
        !takeStep(site)) {
        return false;
    }
    weight_.steps.push_back(site.place());
    return true;
}

bool Derivation::takeStep(const Site& site) {
    const OperatorKind kind = kindOf(site.node());
    if (subtracted_ && kind != OperatorKind::Multiply && kind != OperatorKind::Divide) {
        return false;
    }
    if (isSelection_ && (kind == OperatorKind::Reshape || kind == OperatorKind::Transpose)) {
        lookup_.reset();
        return true;
    }
    switch (kind) {
        case OperatorKind::Identity: return true;
        case OperatorKind::Reshape: return reshapeAt(site);
        case OperatorKind::Transpose: return transposeAt(site);
        case OperatorKind::Cast: return castAt(site);
        case OperatorKind::Quantize: return quantizeAt(site);
        case OperatorKind::Subtract: return shiftAt(site);
        case OperatorKind::Add: return site.place().node == offsetNode_;
        case OperatorKind::Divide:
        case OperatorKind::Multiply: return decodeFor(site);
        case OperatorKind::Dequantize:
            return holdsCodes_ ? decodeFor(site) : inputWithRole(site.node(), InputRole::Scale) == noValue;
        default: return false;
    }
}

bool Derivation::reshapeAt(const Site& site) {
    const TensorPtr tensor = current();
    const std::optional<std::vector<std::int64_t>> shape = resultShapeAt(site, *tensor);
    if (!shape || elementCountOf(*shape) != tensor->elementCount()) {
        return false;
    }
    moves_.push_back({tensor->shape, *shape, {}});
    return true;
}

bool Derivation::transposeAt(const Site& site) {
    const TensorPtr tensor = current();
    const std::optional<std::vector<std::size_t>> order = axisOrderAt(site, *tensor);
    if (!order || tensor->dtype == ElementType::String) {
        return false;
    }
    moves_.push_back({tensor->shape, permuted(tensor, *order)->shape, *order});
    // Some transposes also add axes of size 1.
    const std::optional<std::vector<std::int64_t>> shape = resultShapeAt(site, *tensor);
    if (shape && *shape != moves_.back().to && elementCountOf(*shape) == tensor->elementCount()) {
        moves_.push_back({moves_.back().to, *shape, {}});
    }
    return true;
}

bool Derivation::castAt(const Site& site) {
    const ElementType from = weight_.inStoredOrder->dtype.element;
    const ElementType to = resultTypeAt(site, *current());
    if (!isWideFloat(to) || (!isInteger(from) && kindOf(from) != ElementKind::Float)) {
        return false;
    }
    isCast_ = holdsCodes_ && bitsOf(from) <= 16;
    if (isWideFloat(from) && from != to && bitsOf(to) <= bitsOf(from)) {
        weight_.inStoredOrder = narrowed(weight_.inStoredOrder, to);
        weight_.decodingKey = mixIn(weight_.decodingKey, static_cast<std::uint64_t>(to));
        weight_.isRounded = true;
    }
    return true;
}

bool Derivation::quantizeAt(const Site& site) {
    const TensorPtr reals = current();
    const ElementType type = resultTypeAt(site, *reals);
    if (!isWideFloat(reals->dtype.element) || !isInteger(type) || bitsOf(type) > 16) {
        return false;
    }
    try {
        const std::optional<DecodedInput> own = decodingByFormat(site);
        const std::optional<Quantization> quantization =
            own && own->quantization ? *own->quantization : resultQuantizationByRoles(site, *reals);
        if (!quantization) {
            return false;
        }
        convert(*quantization,
                [type](const TensorPtr& subject, const Quantization& how) { return quantized(subject, how, type); });
    } catch (const Error&) {
        return false;
    }
    weight_.decodingKey = mixIn(weight_.decodingKey, site.constantsKey());
    weight_.isRounded = true;
    holdsCodes_ = true;
    return true;
}

bool Derivation::shiftAt(const Site& site) {
    if (holdsCodes_ && isCast_ && site.role() == InputRole::Data) {
        subtracted_ = site.constant(inputWithRole(site.node(), InputRole::Operand));
        weight_.decodingKey = mixIn(weight_.decodingKey, site.constantsKey());
    }
    return subtracted_ != nullptr;
}

bool Derivation::passSelection(const Site& site) {
    constexpr std::array selecting{OperatorKind::Gather, OperatorKind::GatherElements, OperatorKind::GatherNd,
                                   OperatorKind::Slice,  OperatorKind::Split,          OperatorKind::Broadcast,
                                   OperatorKind::Tile};
    const OperatorKind kind = kindOf(site.node());
    if (site.role() != InputRole::Data || subtracted_ || site.node().firstOutput() == noValue ||
        std::ranges::count(selecting, kind) == 0) {
        return false;
    }
    lookup_.reset();
    const bool isFirstLookup = kind == OperatorKind::Gather && !isSelection_;
    if (const std::optional<std::size_t> axis = isFirstLookup ? lookupAxisAt(site, *current()) : std::nullopt) {
        lookup_.emplace(Lookup{static_cast<std::int64_t>(*axis), site});
    }
    isSelection_ = true;
    weight_.steps.push_back(site.place());
    return true;
}

LogicalWeight Derivation::result(const Site* use) const {
    LogicalWeight weight = weight_;
    weight.values = current();
    if (subtracted_) {
        weight.problem = "the scale of its codes is not known";
    }
    const bool isWeight =
        use != nullptr && (use->role() == InputRole::Weight || use->role() == InputRole::RecurrentWeight);
    if (isWeight && weight.axes.empty()) {
        weight.axes = weightAxesOf(use->node(), weight.values->shape.size());
    }

    weight.orderKey = mixAll(mixAll(0, weight.inStoredOrder->shape), weight.axes);
    for (const Move& move : moves_) {
        weight.orderKey = mixAll(mixAll(weight.orderKey, move.to), move.order);
    }
    return weight;
}

}  // namespace netloupe::weights
