#include "core/analysis/shapes/call.h"

namespace netloupe::shapes {

namespace {

/// Each token meets the three matrices of "k" experts. The first and third are [experts, rows, width], and the second
/// takes "inner" elements back to the width.
void mixExperts(Call& call) {
    call.macsPerElement = Extent();
    call.output().shape = call.subject().shape;
    const Extent first = productOf(call.extents("first_rows"));
    const Extent third = call.has("third_rows") ? productOf(call.extents("third_rows")) : 0;
    const Extent packed = productOf(call.extents("inner"));
    const Extent inner = call.has("bits") ? floorDivide(packed * 8, call.integer("bits")) : packed;
    call.macsPerElement = (first + third + inner) * call.integer("k", 1);
}

/// Each row of the subject meets the matrices that the third input picks from a stack.
void groupedMatMul(Call& call) {
    call.macsPerElement = Extent();
    const Extents& stack = shapeIn(call.input(1));
    need(stack.size() == 3);
    const bool isTransposed = call.flag("transpose_b");
    call.macsPerElement = stack[isTransposed ? 2 : 1];
    Extents shape = shapeIn(call.input(2));
    shape.push_back(stack[isTransposed ? 1 : 2]);
    call.output().shape = shape;
}

}  // namespace

Rules expertRules() {
    static constexpr Rule rules[] = {
        {"grouped_matmul", groupedMatMul, "transpose_b"},
        {"mix_experts", mixExperts, "first_rows third_rows inner bits k"},
    };
    return rules;
}

}  // namespace netloupe::shapes
