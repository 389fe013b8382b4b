#include <algorithm>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/shape_arithmetic.h"
#include "core/model/meaning.h"

namespace netloupe::shapes {

namespace {

/// Each element of the result sums over those "axes" of the subject.
void contractionWork(Call& call) {
    call.macsPerElement = Extent();
    const Extents& shape = shapeIn(call.subject());
    const Integers spacings = call.integers("spacings", {});
    need(std::ranges::count(spacings, 1) == std::ssize(spacings));
    Extent summed = 1;
    for (const std::int64_t axis : call.integers("axes", {})) {
        summed = summed * shape[axisIn(axis, shape.size())];
    }
    call.macsPerElement = summed;
}

/// Each element of the result meets the weights along all axes but that of the outputs.
void weightsPerResult(Call& call) {
    call.macsPerElement = Extent();
    const Extents& shape = shapeIn(call.weight());
    const std::vector<WeightAxis> axes = weightAxesOf(call.node(), shape.size());
    need(!axes.empty());
    // Zeros that are spread through the input cost nothing, and how many there are is not worked out.
    const Integers spacings = call.integers("spacings", {});
    need(std::ranges::count(spacings, 1) == std::ssize(spacings));
    Extent count = 1;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        count = count * (axes[axis] == WeightAxis::Out ? 1 : shape[axis]);
    }
    call.macsPerElement = count;
}

/// The weight is [outputs, left, right]. It meets the left operand, and what that gives meets the right one.
void bilinearWork(Call& call) {
    call.macsPerElement = Extent();
    const Extents& weight = shapeIn(call.weight());
    need(weight.size() == 3);
    call.macsPerElement = (weight[1] + 1) * weight[2];
}

/// Queries, keys and values end in a length and a size. Their other axes broadcast, and heads may share keys.
void attentionWork(Call& call) {
    call.macs = Extent();
    const Extents& queries = shapeIn(call.input(0));
    const Extents& keys = shapeIn(call.input(1));
    const Extents& values = shapeIn(call.input(2));
    need(queries.size() >= 2 && keys.size() >= 2 && values.size() == keys.size());
    Extents keyBatch(keys.begin(), keys.end() - 2);
    Extents valueBatch(values.begin(), values.end() - 2);
    if (!keyBatch.empty() && queries.size() > 2 && queries[queries.size() - 3].number() != 1) {
        keyBatch.back() = valueBatch.back() = 1;
    }
    const Extents scored = broadcastOf({queries.begin(), queries.end() - 2}, keyBatch);
    const Extent pairs = queries[queries.size() - 2] * keys[keys.size() - 2];
    call.macs =
        pairs * (productOf(scored) * queries.back() + productOf(broadcastOf(scored, valueBatch)) * values.back());
}

/// Queries, keys and values are [batch, length, size]. Each is projected to the size of the queries, and so is the
/// result.
void projectedAttentionWork(Call& call) {
    call.macs = Extent();
    const Extents& queries = shapeIn(call.input(0));
    const Extents& keys = shapeIn(call.input(1));
    const Extents& values = shapeIn(call.input(2));
    need(queries.size() == 3 && keys.size() == 3 && values.size() == 3);
    const Extents sizes = call.has("projections") ? call.extents("projections") : Extents();
    need(std::ranges::all_of(sizes, [&](const Extent& size) { return size.equals(queries[2]); }));
    call.output().shape = queries;
    const Extent projected = productOf(queries) * 2 + productOf(keys) + productOf(values);
    call.macs = projected * queries[2] + productOf(queries) * keys[1] * 2;
}

/// Layers of one width, whose weights lie in one tensor. The further outputs are the last states.
void stackedRecurrent(Call& call) {
    call.macs = Extent();
    const Extents& input = shapeIn(call.subject());
    need(input.size() == 3);
    const Extent hidden = call.integer("hidden_size");
    const Extent layers = call.integer("num_layers");
    const Extent directions = call.flag("bidirectional") ? 2 : 1;
    call.output().shape = Extents{input[0], input[1], directions * hidden};
    for (std::int64_t state = 1; state <= call.integer("states"); ++state) {
        call.output(state).shape = Extents{layers * directions, input[call.flag("batch_first") ? 0 : 1], hidden};
    }
    const Extent inputsOfAllLayers = input[2] + (layers - 1) * directions * hidden + layers * hidden;
    call.macs = input[0] * input[1] * directions * call.integer("gates") * hidden * inputsOfAllLayers;
}

}  // namespace

Rules workRules() {
    static constexpr Rule rules[] = {
        {"weights_per_result", weightsPerResult, "weight spacings"},
        {"contraction_work", contractionWork, "axes spacings"},
        {"bilinear_work", bilinearWork, "weight"},
        {"attention_work", attentionWork},
        {"projected_attention_work", projectedAttentionWork, "projections"},
        {"stacked_recurrent", stackedRecurrent, "gates states hidden_size num_layers bidirectional batch_first"},
    };
    return rules;
}

}  // namespace netloupe::shapes
