#include <algorithm>
#include <bit>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/joining.h"
#include "core/analysis/shapes/shape_arithmetic.h"
#include "core/model/meaning.h"

namespace netloupe::shapes {

namespace {

/// The inputs other than scales and zero points.
Facts codeInputsOf(const Call& call) {
    const std::vector<InputRole> roles = rolesOf(call.node());
    Facts inputs;
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (roles[i] == InputRole::Data || roles[i] == InputRole::Operand || roles[i] == InputRole::Condition) {
            inputs.push_back(call.input(i));
            inputs.back().forgetElements();
        }
    }
    return inputs;
}

void broadcastCodes(Call& call) {
    Extents shape;
    for (const Fact& input : codeInputsOf(call)) {
        shape = broadcastOf(shape, shapeIn(input));
    }
    call.output().shape = shape;
}

void concatCodes(Call& call) {
    joinParts(call.output(), codeInputsOf(call), call.integer("axis"), false);
}

/// A table of bytes holds several codes in each, along its last axis.
void gatherCodes(Call& call) {
    Extents shape = shapeIn(call.subject());
    const std::size_t axis = axisIn(call.integer("axis", 0), shape.size());
    need(call.subject().dtype.element != ElementType::Unknown);
    if (call.subject().dtype.element == ElementType::UInt8) {
        shape.back() = shape.back() * floorDivide(Extent(8), call.integer("bits", 4));
    }
    const Extents& indices = shapeIn(call.input(1));
    shape.insert(shape.erase(shape.begin() + axis), indices.begin(), indices.end());
    call.output().shape = shape;
}

/// Codes of some bits each, or groups of digits in a radix, fill words along one axis.
void packCodes(Call& call) {
    Extents shape = shapeIn(call.subject());
    const std::int64_t groupSize = call.integer("group_size", 1);
    need(groupSize > 0 && groupSize < 64);
    std::int64_t groupBits = call.integer("bits", 0);
    if (groupBits == 0) {
        const std::int64_t combinations = numberIn(productOf(Extents(groupSize, call.integer("radix"))));
        need(combinations > 1);
        groupBits = static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(combinations - 1)));
    }
    Extent& size = shape[axisIn(call.integer("axis", -1), shape.size())];
    size = ceilDivide(ceilDivide(size, groupSize) * groupBits, bitsOf(call.output().dtype.element));
    call.output().shape = shape;
}

}  // namespace

Rules quantizedRules() {
    static constexpr Rule rules[] = {
        {"broadcast_codes", broadcastCodes},
        {"concat_codes", concatCodes, "axis"},
        {"gather_codes", gatherCodes, "axis bits"},
        {"pack_codes", packCodes, "axis bits radix group_size"},
    };
    return rules;
}

}  // namespace netloupe::shapes
