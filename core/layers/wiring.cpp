#include "core/layers/wiring.h"

#include <algorithm>

#include "core/model/ordering.h"

namespace netloupe::layers {

namespace {

bool isScaleOfOuterGraph(const Model& model, const Value& value) {
    const std::optional<Place>& outer = value.details->outer;
    if (!outer || model.definitionOf(value).producer == noNode) {
        return false;
    }
    const Node& producer = model[outer->graph][model.definitionOf(value).producer];
    return kindOf(producer) == OperatorKind::DynamicQuantize && producer.firstOutput() != outer->value;
}

}  // namespace

Wiring::Wiring(const Model& model, GraphId graph, const Progress& progress)
    : model_(model),
      graphId_(graph),
      graph_(model[graph]),
      order_(topologicalOrder(graph_)),
      classes_(classifyNodes(model, graph_, order_)),
      isOutput_(graph_.marksFor(graph_.outputs)),
      nodes_(graph_.nodes.size()),
      values_(graph_.values.size()) {
    for (std::size_t index = 0; index < values_.size(); ++index) {
        const Value& value = graph_.values[index];
        values_[index].origin = idAt<ValueId>(index);
        values_[index].isScale = isScaleOfOuterGraph(model, value);
        values_[index].isData = !model.definitionOf(value).tensor && !values_[index].isScale &&
                                (value.producer == noNode || classOf(value.producer) == NodeClass::Live);
    }
    steps_.reserve(order_.size());
    for (std::uint32_t position = 0; position < order_.size(); ++position) {
        progress.throwIfCancelled();
        const NodeId node = order_[position];
        nodes_[indexOf(node)].position = position;
        nodes_[indexOf(node)].kind = netloupe::kindOf(graph_[node]);
        if (classOf(node) == NodeClass::Live) {
            describe(node);
            connect(node);
        }
    }
    for (const ValueId output : graph_.outputs) {
        values_[indexOf(originOf(output))].leavesGraph = true;
    }
    markFormulaReach();
}

void Wiring::markFormulaReach() {
    using enum OperatorKind;
    constexpr std::uint8_t furthest = 10;
    constexpr std::array needed{Multiply, Divide, Scale, Clip, Relu6, Minimum, Maximum, Log, Log1p};
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
        NodeFacts& facts = nodes_[indexOf(*step)];
        facts.formulaReach = std::ranges::count(needed, facts.kind) > 0 || !facts.isSingle ? furthest : 0;
        for (const NodeId user : resultOf(*step) != noValue ? usersOf(resultOf(*step)) : std::span<const NodeId>()) {
            const int reach = nodes_[indexOf(user)].formulaReach - 1;
            facts.formulaReach = static_cast<std::uint8_t>(std::max<int>(facts.formulaReach, reach));
        }
    }
}

void Wiring::describe(NodeId id) {
    const Node& node = graph_[id];
    NodeFacts& facts = nodes_[indexOf(id)];
    const std::vector<InputRole> roles = rolesOf(node);
    const auto inputAs = [&](InputRole role) { return node.input(std::ranges::find(roles, role) - roles.begin()); };
    facts.isSingle = stepsOf(node).size() == 1;
    facts.left = inputAs(InputRole::Data);
    facts.right = inputAs(InputRole::Operand) != noValue ? inputAs(InputRole::Operand) : inputAs(InputRole::Weight);
    // Operators that take any number of terms give them all one role.
    if (facts.right == noValue && node.inputs.size() == 2 && roles[0] == roles[1]) {
        facts.right = node.inputs[1];
    }
}

bool Wiring::comesBefore(ValueId earlier, ValueId later) const {
    const std::array producers{graph_[earlier].producer, graph_[later].producer};
    return producers[0] == noNode || (producers[1] != noNode && positionOf(producers[0]) < positionOf(producers[1]));
}

ValueId Wiring::convertedBy(NodeId id) const {
    const auto isScale = [&](ValueId value) { return value != noValue && values_[indexOf(value)].isScale; };
    ValueId data = noValue;
    switch (kindOf(id)) {
        case OperatorKind::Cast:
        case OperatorKind::ChangeLayout:
        case OperatorKind::Dequantize:
        case OperatorKind::Dropout:
        case OperatorKind::DynamicQuantize:
        case OperatorKind::FakeQuantize:
        case OperatorKind::Identity:
        case OperatorKind::Quantize: data = leftOf(id); break;
        case OperatorKind::Concat: data = graph_[id].inputs.size() == 1 ? leftOf(id) : noValue; break;
        case OperatorKind::Multiply:
            if (isScale(leftOf(id)) || isScale(rightOf(id))) {
                data = isScale(leftOf(id)) ? rightOf(id) : leftOf(id);
            }
            break;
        default: break;
    }
    // A cast may take its dtype from an earlier value.
    const auto isOtherData = [&](ValueId input) {
        return input != data && isData(input) &&
               !(kindOf(id) == OperatorKind::Cast && data != noValue && comesBefore(input, originOf(data)));
    };
    const bool onlyConverts = nodes_[indexOf(id)].isSingle && isData(data) && resultOf(id) != noValue &&
                              std::ranges::none_of(graph_[id].inputs, isOtherData);
    return onlyConverts ? data : noValue;
}

void Wiring::connect(NodeId id) {
    const Node& node = graph_[id];
    Duty& duty = nodes_[indexOf(id)].duty;
    const auto markScales = [&](std::span<const ValueId> results) {
        for (const ValueId result : results) {
            if (result != noValue) {
                values_[indexOf(result)].isScale = true;
                values_[indexOf(result)].isData = false;
            }
        }
    };
    bool usesData = false;
    bool usesScales = false;
    node.forEachInput([&](ValueId input) {
        usesData = usesData || isData(input);
        usesScales = usesScales || values_[indexOf(input)].isScale;
    });
    const auto isUsed = [&](ValueId output) { return output != noValue && !graph_[output].consumers.empty(); };
    const bool onlyAsserts = hasTrait(node, Trait::Assertion) && std::ranges::none_of(node.outputs, isUsed);
    if (onlyAsserts || kindOf(id) == OperatorKind::Input) {
        duty = Duty::Helper;
    } else if (usesScales && !usesData) {
        duty = Duty::Scale;
        markScales(node.outputs);
    } else if (const ValueId data = convertedBy(id); data != noValue) {
        duty = Duty::Conversion;
        values_[indexOf(resultOf(id))].origin = originOf(data);
        values_[indexOf(originOf(data))].conversions.push_back(id);
        if (kindOf(id) == OperatorKind::DynamicQuantize) {
            markScales(std::span(node.outputs).subspan(1));
        }
    } else {
        duty = Duty::Step;
        steps_.push_back(id);
        for (const ValueId output : node.outputs) {
            if (output != noValue && graph_[output].producer == id) {
                values_[indexOf(output)].step = id;
            }
        }
        node.forEachInput([&](ValueId input) {
            IdList<NodeId>& users = values_[indexOf(originOf(input))].users;
            if (isData(input) && (users.empty() || users.back() != id)) {
                users.push_back(id);
            }
        });
    }
}

bool Wiring::isConstant(ValueId value) const {
    if (value == noValue) {
        return false;
    }
    const NodeId producer = graph_[value].producer;
    return model_.definitionOf(graph_[value]).tensor ||
           (producer != noNode && classOf(producer) == NodeClass::Constant);
}

NodeId Wiring::soleUserOf(ValueId value) const {
    return value != noValue && usersOf(value).size() == 1 && !leavesGraph(value) ? usersOf(value)[0] : noNode;
}

}  // namespace netloupe::layers
