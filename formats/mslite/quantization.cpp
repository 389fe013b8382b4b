#include "formats/mslite/quantization.h"

#include <algorithm>
#include <functional>

#include "core/tensor/stored_data.h"

namespace netloupe::mslite {

namespace {

/// Longer lists become tensors, which take an eighth of the memory.
constexpr std::size_t mostListedChannels = 64;

AttributeValue entryOf(const FlatField& field, double number) {
    switch (field.scalar) {
        case ElementType::Bool: return {number != 0};
        case ElementType::Float32: return {static_cast<float>(number)};
        case ElementType::Float64: return {number};
        default: return {static_cast<std::int64_t>(number)};
    }
}

AttributeValue columnOf(const std::vector<FlatTable>& channels, const FlatField& field) {
    const bool isReal = kindOf(field.scalar) == ElementKind::Float;
    std::vector<double> numbers;
    numbers.reserve(channels.size());
    for (const FlatTable& channel : channels) {
        numbers.push_back(isReal ? channel.real(field) : static_cast<double>(channel.integer(field)));
    }
    if (std::ranges::adjacent_find(numbers, std::not_equal_to()) == numbers.end()) {
        return entryOf(field, numbers[0]);
    }
    if (numbers.size() > mostListedChannels) {
        return {vectorOf(ElementType::Float64, numbers)};
    }
    AttributeList list;
    std::ranges::transform(numbers, std::back_inserter(list), [&](double number) { return entryOf(field, number); });
    return {std::move(list)};
}

}  // namespace

Attributes quantizationFieldsOf(const std::vector<FlatTable>& channels, bool hasScales) {
    Attributes fields;
    if (channels.empty()) {
        return fields;
    }
    for (const FlatField& field : channels[0].type().fields) {
        const bool isShown = hasScales && (field.name == "scale" || field.name == "zeroPoint");
        if (!isShown && std::ranges::any_of(channels, [&](const FlatTable& channel) { return channel.has(field); })) {
            channels[0].spend(sizeof(Attribute) + channels.size() * sizeof(double));
            fields.push_back({std::string(field.name), columnOf(channels, field)});
        }
    }
    return fields;
}

/// The stored `inited` is not looked at: the runtime ignores it, and it is false on real weights.
Quantization quantizationOf(const FlatTable& table, const std::vector<FlatTable>& channels,
                            const std::vector<std::int64_t>& shape, std::int64_t axis) {
    if (const FlatVector clusters = table.vector("quantClusters"); !clusters.empty()) {
        return {.codebook = std::make_shared<const Tensor>(clusters.tensor())};
    }
    std::vector<double> scales;
    std::vector<std::int32_t> zeroPoints;
    std::vector<float> gains;
    std::vector<float> offsets;
    for (const FlatTable& channel : channels) {
        const auto gain = static_cast<float>(channel.real("varCorr"));
        scales.push_back(channel.real("scale"));
        zeroPoints.push_back(static_cast<std::int32_t>(channel.integer("zeroPoint")));
        gains.push_back(channels.size() > 1 && gain >= 0 && gain <= 10 ? gain : 1);
        offsets.push_back(channels.size() > 1 ? static_cast<float>(channel.real("meanCorr")) : 0);
    }
    const auto unlessAll = [](auto neutral, ElementType type, const auto& part) {
        return std::ranges::count(part, neutral) == std::ssize(part) ? nullptr : vectorOf(type, part);
    };
    Quantization quantization{vectorOf(ElementType::Float64, scales), unlessAll(0, ElementType::Int32, zeroPoints),
                              unlessAll(1.0F, ElementType::Float32, gains),
                              unlessAll(0.0F, ElementType::Float32, offsets)};
    axis += axis < 0 ? std::ssize(shape) : 0;
    if (channels.size() > 1 && axis >= 0 && axis < std::ssize(shape) && shape[axis] == std::ssize(channels)) {
        quantization.axis = axis;
    } else if (channels.size() > 1 && std::ranges::count(shape, std::ssize(channels)) == 1) {
        quantization.axis = std::ranges::find(shape, std::ssize(channels)) - shape.begin();
    }
    return quantization;
}

}  // namespace netloupe::mslite
