#include "formats/architecture/layer_writer.h"

#include <algorithm>
#include <array>

#include "core/model/limits.h"
#include "core/model/unpacked_tensor.h"
#include "core/text/plain_text.h"
#include "formats/building/scope_path.h"
#include "formats/operators/describe_node.h"
#include "resources/embedded.h"

namespace netloupe::architecture {
namespace {

const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("architecture/operators.tsv"),
                                     embedded::formatFile("architecture/operators.rules"));
    return table;
}

}  // namespace

ValueId LayerWriter::input(const std::string& name, ElementType type, Shape shape) {
    draft_.graph.inputs.push_back(draft_.define(name, {type, std::move(shape), {}}));
    return draft_.graph.inputs.back();
}

void LayerWriter::place(Node& node, const char* port, std::span<const ValueId> tensors) {
    for (const ValueId tensor : tensors) {
        if (isPlaced_[indexOf(tensor)]) {
            throw Unsure();
        }
        isPlaced_[indexOf(tensor)] = true;
        addNamedInput(node, port, draft_.graph.add(weights_[tensor]));
    }
}

Node LayerWriter::nodeOf(const std::string& type, const std::vector<ValueId>& inputs, Attributes attributes,
                         const std::vector<const Slot*>& slots) {
    checkNodeCount(draft_.graph.nodes.size());
    const std::string ownName = scope.empty() ? lowerCase(type) : scope + '.' + lowerCase(type);
    Node node{.name = slots.size() == 1 ? slots[0]->module : ownName,
              .op = Operator{.type = type},
              .attributes = std::move(attributes)};
    node.scope = scopeFromDottedName(scope);
    const bool isAttention = type == "Attention";
    constexpr std::array ofAttention{"query", "key", "value"};
    for (const ValueId input : inputs) {
        addNamedInput(node, isAttention && node.inputs.size() < 3 ? ofAttention.at(node.inputs.size()) : "input",
                      input);
    }
    for (const auto& [port, member] :
         {std::pair{"weight", &Slot::weights}, {"bias", &Slot::biases}, {"scales", &Slot::others}}) {
        for (const Slot* slot : slots) {
            place(node, isAttention ? "mask" : port, slot->*member);
        }
    }
    describeNodeKeepingPorts(node, operators().find(type));
    return node;
}

ValueId LayerWriter::add(const std::string& type, const std::vector<ValueId>& inputs, Attributes attributes,
                         const std::vector<const Slot*>& slots) {
    Node node = nodeOf(type, inputs, std::move(attributes), slots);
    const ValueId result = draft_.graph.add(Value{.name = node.name + ":0"});
    node.outputs.push_back(result);
    draft_.builder.add(std::move(node));
    return result;
}

std::vector<ValueId> LayerWriter::split(ValueId whole, const std::vector<std::int64_t>& sizes) {
    Node node = nodeOf("Split", {whole}, {{"split", {sizes}}}, {});
    std::vector<ValueId> parts;
    while (parts.size() < sizes.size()) {
        parts.push_back(draft_.graph.add(Value{.name = node.name + ':' + std::to_string(parts.size())}));
    }
    node.outputs.append(parts);
    draft_.builder.add(std::move(node));
    return parts;
}

ValueId LayerWriter::linear(ValueId data, const Slot& slot, bool hasInputsFirst) {
    const std::vector<std::int64_t> shape = shapeOf(slot, 2);
    return add("Linear", {data},
               {{"inputs", {shape[hasInputsFirst ? 0 : 1]}},
                {"outputs", {shape[hasInputsFirst ? 1 : 0]}},
                {"inputs_first", {hasInputsFirst}, !hasInputsFirst}},
               {&slot});
}

std::vector<std::int64_t> LayerWriter::shapeOf(const Slot& slot, std::size_t rank) const {
    const Tensor* real = slot.weights.empty() ? nullptr : &unpackedTensorOf(weights_[slot.weights[0]]);
    // Integers that nothing explains may be packed in any way.
    const bool isExplained =
        real != nullptr && (kindOf(real->dtype.element) == ElementKind::Float ||
                            weights_[slot.weights[0]].details->quantization || real->state == DataState::Unsupported);
    if (!isExplained || real->shape.size() != rank || real->elementCount() == 0 ||
        std::ranges::any_of(real->shape, [](std::int64_t size) { return size > INT32_MAX; })) {
        throw Unsure();
    }
    return real->shape;
}

}  // namespace netloupe::architecture
