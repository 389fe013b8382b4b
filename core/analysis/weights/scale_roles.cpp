#include "core/analysis/weights/scale_roles.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/analysis/weights/integer_products.h"
#include "core/model/errors.h"
#include "core/tensor/stored_data.h"
#include "core/tensor/views.h"

namespace netloupe::weights {

namespace {

constexpr std::array scalingParts{&Quantization::scales, &Quantization::zeroPoints, &Quantization::gains};

bool isSeveral(const TensorPtr& part) {
    return part && part->elementCount() != 1;
}

/// An input with that role, or a number among the attributes that is named as the role of the data's is.
TensorPtr inputOrAttribute(const Site& site, InputRole role, InputRole namesake) {
    if (TensorPtr input = site.parameter(role)) {
        return input;
    }
    const AttributeValue* given =
        findAttribute(site.node().attributes, roleNames()[static_cast<std::size_t>(namesake)]);
    if (given != nullptr && given->as<double>() != nullptr) {
        return vectorOf(ElementType::Float64, std::vector{*given->as<double>()});
    }
    if (given != nullptr && given->as<std::int64_t>() != nullptr) {
        return vectorOf(ElementType::Int64, std::vector{*given->as<std::int64_t>()});
    }
    return nullptr;
}

/// Of an operator that only quantises or dequantises.
std::optional<Quantization> conversionAt(const Site& site, const Tensor& subject, InputRole scale,
                                         InputRole zeroPoint) {
    Quantization quantization{.scales = inputOrAttribute(site, scale, InputRole::Scale),
                              .zeroPoints = inputOrAttribute(site, zeroPoint, InputRole::ZeroPoint)};
    if (!quantization.scales) {
        return std::nullopt;
    }
    const auto entries = static_cast<std::int64_t>(quantization.entryCount());
    if (const auto* axis = findAttributeAs<std::int64_t>(site.node().attributes, "axis");
        axis != nullptr && entries != 1) {
        quantization.axis = *axis;
    } else if (entries != 1 && std::ranges::count(subject.shape, entries) == 1) {
        quantization.axis = std::ranges::find(subject.shape, entries) - subject.shape.begin();
    }
    return quantization;
}

/// Gives a weight's scales or zero points the weight's rank. Most have one entry for each output.
TensorPtr alignedWithWeight(const TensorPtr& part, const std::vector<WeightAxis>& axes, bool isRecurrent) {
    if (!isSeveral(part) || part->shape.size() > axes.size()) {
        return part;
    }
    std::vector<std::int64_t> shape = part->shape;
    const auto inputs = std::ranges::find(axes, WeightAxis::In);
    if (isRecurrent && shape.size() + 1 == axes.size() && inputs != axes.end()) {
        shape.insert(shape.begin() + (inputs - axes.begin()), 1);
    } else if (shape.size() == 1) {
        const auto along = std::ranges::find(axes, isRecurrent ? WeightAxis::Batch : WeightAxis::Out);
        if (along != axes.end()) {
            shape.assign(axes.size(), 1);
            shape[along - axes.begin()] = part->shape[0];
        }
    }
    return reshaped(part, shape);
}

bool isRecurrentLayer(const Node& node) {
    const OperatorKind kind = kindOf(node);
    return kind == OperatorKind::Rnn || kind == OperatorKind::Gru || kind == OperatorKind::Lstm;
}

Quantization alongWeightAxes(const Node& node, const Quantization& given, std::size_t rank) {
    Quantization parts = given;
    const std::vector<WeightAxis> axes = weightAxesOf(node, rank);
    for (const auto part : scalingParts) {
        if (isSeveral(parts.*part) && axes.empty()) {
            throw Error("it is not known along which axis its scales lie");
        }
        parts.*part = alignedWithWeight(parts.*part, axes, isRecurrentLayer(node));
    }
    return broadcastQuantization(parts, rank);
}

/// Its scale and its zero point are the two inputs after the weight's.
Quantization recurrentQuantizationAt(const Site& site, const Tensor& codes) {
    const Node& node = site.node();
    const std::vector<InputRole> roles = rolesOf(node);
    const std::size_t before = std::ranges::find(roles, InputRole::WeightZeroPoint) - roles.begin();
    const Quantization parts{.scales = site.parameter(node.input(before + 1)),
                             .zeroPoints = site.parameter(node.input(before + 2))};
    if (!parts.scales) {
        throw Error("the scale of its codes is not known");
    }
    return alongWeightAxes(node, parts, codes.shape.size());
}

Quantization weightQuantizationAt(const Site& site, const Tensor& codes) {
    Quantization quantization{.scales = site.parameter(InputRole::WeightScale)};
    if (!quantization.scales) {
        quantization = scaleAfterProduct(site, codes);
    }
    quantization.zeroPoints = site.parameter(InputRole::WeightZeroPoint);
    return alongWeightAxes(site.node(), quantization, codes.shape.size());
}

/// Scales that are not one for all have one entry for each row of a left factor.
Quantization dataQuantizationAt(const Site& site, const Tensor& codes, InputRole scale, InputRole zeroPoint) {
    Quantization quantization{.scales = site.parameter(scale)};
    if (!quantization.scales) {
        quantization = scaleAfterProduct(site, codes);
    }
    quantization.zeroPoints = site.parameter(zeroPoint);
    for (const auto part : scalingParts) {
        if (isSeveral(quantization.*part) && (quantization.*part)->shape.size() == 1) {
            quantization.*part = reshaped(quantization.*part, {(quantization.*part)->shape[0], 1});
        }
    }
    return broadcastQuantization(quantization, codes.shape.size());
}

/// It is added to the products, so it has their scale.
Quantization biasQuantizationAt(const Site& site, const Tensor& codes) {
    const Quantization quantization{.scales = site.parameter(InputRole::WeightScale),
                                    .gains = site.parameter(InputRole::Scale)};
    if (!quantization.scales || !quantization.gains) {
        throw Error("the scale of its codes is not known");
    }
    return broadcastQuantization(quantization, codes.shape.size());
}

/// Where the data repeats, each is followed by its own scale and zero point.
std::optional<Quantization> repeatedQuantizationAt(const Site& site) {
    const std::vector<InputRole> roles = rolesOf(site.node());
    const std::size_t at = site.position();
    if (std::ranges::count(roles, InputRole::Data) < 2 || at + 2 >= roles.size() || roles[at + 1] != InputRole::Scale ||
        roles[at + 2] != InputRole::ZeroPoint || site.node().input(at + 1) == noValue) {
        return std::nullopt;
    }
    return Quantization{.scales = site.parameter(site.node().input(at + 1)),
                        .zeroPoints = site.parameter(site.node().input(at + 2))};
}

}  // namespace

std::optional<Quantization> quantizationByRoles(const Site& site, const Tensor& codes) {
    const Node& node = site.node();
    if (hasTrait(node, Trait::Dequantizes) && site.role() == InputRole::Data) {
        if (std::optional<Quantization> own = conversionAt(site, codes, InputRole::Scale, InputRole::ZeroPoint)) {
            return own;
        }
        throw Error("the scale of its codes is not known");
    }
    if (kindOf(node) == OperatorKind::Add && codes.dtype == ElementType::Int32 && !hasTrait(node, Trait::Quantized)) {
        const std::optional<Quantization> parts = scaleOfAddedBias(site);
        return parts ? std::optional(broadcastQuantization(*parts, codes.shape.size())) : std::nullopt;
    }
    if (!hasTrait(node, Trait::Quantized)) {
        return std::nullopt;
    }

    switch (site.role()) {
        case InputRole::Weight: return weightQuantizationAt(site, codes);
        case InputRole::RecurrentWeight: return recurrentQuantizationAt(site, codes);
        case InputRole::Bias: return biasQuantizationAt(site, codes);
        case InputRole::Operand:
            return dataQuantizationAt(site, codes, InputRole::OperandScale, InputRole::OperandZeroPoint);
        case InputRole::Data:
            if (std::optional<Quantization> own = repeatedQuantizationAt(site)) {
                return own;
            }
            return dataQuantizationAt(site, codes, InputRole::Scale, InputRole::ZeroPoint);
        default: return std::nullopt;
    }
}

std::optional<Quantization> resultQuantizationByRoles(const Site& site, const Tensor& reals) {
    return conversionAt(site, reals, InputRole::OutputScale, InputRole::OutputZeroPoint);
}

Quantization broadcastQuantization(Quantization parts, std::size_t rank) {
    std::set<std::int64_t> longAxes;
    for (const auto part : scalingParts) {
        if (!isSeveral(parts.*part)) {
            continue;
        }
        std::vector<std::int64_t> shape = (parts.*part)->shape;
        shape.insert(shape.begin(), rank - std::min(rank, shape.size()), 1);
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            if (shape[axis] != 1) {
                longAxes.insert(static_cast<std::int64_t>(axis) - std::ssize(shape));
            }
        }
        parts.*part = reshaped(parts.*part, shape);
    }
    if (longAxes.size() == 1) {
        parts.axis = *longAxes.begin();
    }
    return parts;
}

}  // namespace netloupe::weights
