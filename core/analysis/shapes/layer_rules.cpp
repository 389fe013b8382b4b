#include <algorithm>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {

namespace {

/// The subject is [steps, batch, size]. Each gate has a matrix for it and one for the state, however they are stored.
void recurrentBySizes(Call& call) {
    call.macs = Extent();
    const Extents& input = shapeIn(call.subject());
    need(input.size() == 3);
    const Extent hidden = call.integer("hidden_size");
    const Extent directions = call.flag("bidirectional") ? 2 : 1;
    call.output(1).shape = Extents{directions, input[1], hidden};
    call.output().shape =
        call.flag("keeps_steps") ? Extents{input[0], directions, input[1], hidden} : call.output(1).shape;
    call.macs = input[0] * input[1] * directions * call.integer("gates") * hidden * (input[2] + hidden);
}

/// The subject is [batch, steps, size]. Each stored matrix meets each step once. Further outputs are states.
void recurrentLayer(Call& call) {
    call.macs = Extent();
    const Extents& input = shapeIn(call.subject());
    need(input.size() == 3);
    Extent matrices = 0;
    const std::vector<InputRole> roles = rolesOf(call.node());
    for (std::size_t position = 0; position < roles.size(); ++position) {
        if (roles[position] == InputRole::Weight || roles[position] == InputRole::RecurrentWeight) {
            matrices = matrices + productOf(shapeIn(call.input(position)));
        }
    }
    call.macs = matrices.number() == 0 ? Extent() : input[0] * input[1] * matrices;
    const Extent units = call.integer("units");
    std::ranges::for_each(call.outputs, [&](Fact& state) { state.shape = Extents{input[0], units}; });
    const Extent width = units * (call.flag("joins_two") ? 2 : 1);
    call.output().shape = call.flag("keeps_steps") ? Extents{input[0], input[1], width} : Extents{input[0], width};
}

/// Queries and values are [batch, length, size]. The keys are the values, unless there are `keys`.
void attentionLayer(Call& call) {
    call.macs = Extent();
    const Extents& queries = shapeIn(call.subject());
    const Extents& values = shapeIn(call.input(1));
    need(queries.size() == 3 && values.size() == 3);
    const Extents keys = call.has("keys") ? call.extents("keys") : values;
    need(keys.size() == 3);
    const Extent keyWidth = productOf(call.extents("key_width"));
    const Extent valueWidth = productOf(call.extents("value_width"));
    const Extent resultSize = call.has("result_size") ? Extent(call.integer("result_size")) : queries[2];
    const Extent rows = queries[0] * queries[1];
    call.output().shape = Extents{queries[0], queries[1], resultSize};
    const Extent projections =
        (productOf(queries) + productOf(keys)) * keyWidth + (productOf(values) + rows * resultSize) * valueWidth;
    call.macs = projections + rows * values[1] * (keyWidth + valueWidth);
}

/// Queries and keys are [batch, length, heads, size]. Keys from earlier runs, which the runtime keeps, do not count.
void attentionByTokens(Call& call) {
    call.macs = Extent();
    const Extents& queries = shapeIn(call.subject());
    need(queries.size() == 4);
    const Extent width = queries[2] * queries[3];
    call.output().shape = Extents{queries[0], queries[1], width};
    if (call.flag("gives_images")) {
        call.output().shape = Extents{queries[0] * queries[1], width, 1, 1};
        call.output().order = AxisOrder::Packed;
    }
    const Extents& keys = shapeIn(call.input(1));
    need(keys.size() == 4);
    call.macs = productOf(queries) * keys[1] * 2;
}

/// Of those records of the argument whose "op" has the "type" that "product_word" names.
Extent productsIn(const Call& call, std::string_view argument) {
    Extent total = 0;
    const AttributeValue* given = call.attribute(argument);
    if (given == nullptr) {
        return total;
    }
    const auto* list = given->as<AttributeList>();
    for (const AttributeValue& command : list != nullptr ? std::span(*list) : std::span(given, 1)) {
        const auto* fields = command.as<Attributes>();
        need(fields != nullptr);
        const auto* op = findAttributeAs<Attributes>(*fields, "op");
        const auto* type = op != nullptr ? findAttributeAs<EnumName>(*op, "type") : nullptr;
        if (type != nullptr && type->name == call.word("product_word")) {
            const auto* sizes = findAttributeAs<Integers>(*fields, "size");
            need(sizes != nullptr && sizes->size() == 3);
            total = total + productOf(Extents(sizes->begin(), sizes->end()));
        }
    }
    return total;
}

void commandWork(Call& call) {
    call.macs = Extent();
    const Extent total = productsIn(call, "first_commands") + productsIn(call, "commands") * call.integer("rounds");
    call.macs = total.number() == 0 ? std::nullopt : std::optional(total);
}

/// For blocked subjects the axis stays, and the positions are real numbers.
void bestOfBlocked(Call& call, Extents shape) {
    need(shape.size() == 4);
    const Extent count = call.integer("count");
    const Extent parts = call.flag("gives_values") ? 2 : 1;
    const std::int64_t axis = call.integer("axis");
    if (axis >= std::ssize(shape)) {
        call.output().shape = Extents{shape[0], parts, count, 1};
        return;
    }
    need(axis >= 0);
    // Axis 0 stands for the last one that has a choice.
    std::size_t chosen = axis > 0 ? axis : 3;
    while (axis == 0 && chosen > 1 && numberIn(shape[chosen]) <= 1) {
        --chosen;
    }
    shape[chosen] = count * parts;
    call.output().shape = shape;
}

void bestAlong(Call& call) {
    if (call.subject().order == AxisOrder::Packed) {
        call.output().dtype = ElementType::Float32;
        bestOfBlocked(call, shapeIn(call.subject()));
        return;
    }
    const bool takesOne = call.flag("takes_one");
    if (!takesOne && (call.outputCount() > 1 || call.flag("gives_values"))) {
        call.output(call.outputCount() - 1).dtype = call.subject().dtype;
    }
    Extents shape = shapeIn(call.subject());
    const std::size_t axis = axisIn(call.integer("axis"), shape.size());
    shape[axis] = takesOne ? 1 : call.integer("count");
    need(numberIn(shape[axis]) > 0);
    if (shape[axis].number() == 1 && !call.flag("keepdims")) {
        shape.erase(shape.begin() + axis);
    }
    call.output(0).shape = call.output(1).shape = shape;
}

void onePart(Call& call) {
    Extents shape = shapeIn(call.subject());
    Extent& size = shape[axisIn(call.integer("axis"), shape.size())];
    size = floorDivide(size, call.integer("parts"));
    call.output().shape = shape;
}

void cropLike(Call& call) {
    const Extents& whole = shapeIn(call.subject());
    Extents shape = shapeIn(call.input(1));
    need(shape.size() == whole.size() && call.integer("axis") >= 0);
    std::copy_n(whole.begin(), axisIn(call.integer("axis"), shape.size()), shape.begin());
    call.output().shape = shape;
}

}  // namespace

Rules layerRules() {
    static constexpr Rule rules[] = {
        {"recurrent_by_sizes", recurrentBySizes, "gates hidden_size bidirectional keeps_steps"},
        {"recurrent_layer", recurrentLayer, "units keeps_steps joins_two"},
        {"attention_layer", attentionLayer, "keys key_width value_width result_size"},
        {"attention_by_tokens", attentionByTokens, "gives_images"},
        {"command_work", commandWork, "commands first_commands rounds product_word"},
        {"best_along", bestAlong, "axis count keepdims takes_one gives_values"},
        {"one_part", onePart, "axis parts"},
        {"crop_like", cropLike, "axis"},
    };
    return rules;
}

}  // namespace netloupe::shapes
