#include "core/analysis/diff/input_pairs.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/analysis/diff/pair_off.h"
#include "core/model/meaning.h"

namespace netloupe {

namespace {

using PositionPair = std::array<std::size_t, 2>;

std::vector<PositionPair> positionsByRole(const Node& one, const Node& other) {
    const std::array roles{rolesOf(one), rolesOf(other)};
    std::array<std::vector<std::size_t>, 2> rest;
    for (const std::size_t side : {0, 1}) {
        rest[side].resize(roles[side].size());
        std::iota(rest[side].begin(), rest[side].end(), 0);
    }

    std::vector<PositionPair> pairs;
    pairOff(rest, pairs, [&](std::size_t side, std::size_t position) {
        const InputRole role = roles[side][position];
        return role == InputRole::Other ? "" : std::string(roleNames()[static_cast<std::size_t>(role)]);
    });
    if (hasTrait(one, Trait::Quantized) == hasTrait(other, Trait::Quantized)) {
        pairOff(rest, pairs, [](std::size_t, std::size_t position) { return std::to_string(position); });
    }
    for (const std::size_t position : rest[0]) {
        pairs.push_back({position, other.inputs.size()});
    }
    for (const std::size_t position : rest[1]) {
        pairs.push_back({one.inputs.size(), position});
    }
    return pairs;
}

}  // namespace

std::vector<InputPair> pairInputs(const Node& one, const Node& other) {
    std::vector<PositionPair> positions;
    if (one.op->type == other.op->type || one.op->info == nullptr || other.op->info == nullptr) {
        for (std::size_t i = 0; i < std::max(one.inputs.size(), other.inputs.size()); ++i) {
            positions.push_back({i, i});
        }
    } else {
        positions = positionsByRole(one, other);
    }

    std::vector<InputPair> pairs;
    for (const PositionPair& pair : positions) {
        const bool isInFirst = pair[0] < one.inputs.size();
        pairs.push_back(
            {pair, portLabelOr((isInFirst ? one : other).op->inputPorts, "input", pair[isInFirst ? 0 : 1])});
    }
    return pairs;
}

std::string portLabelOr(std::span<const Port> ports, std::string_view noun, std::size_t position) {
    const std::string label = portLabel(ports, position);
    return label.empty() ? fmt::format("{} {}", noun, position) : label;
}

}  // namespace netloupe
