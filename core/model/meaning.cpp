#include "core/model/meaning.h"

#include <algorithm>

#include "core/model/graph.h"
#include "core/model/meaning_record.h"
#include "core/model/overloaded.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

bool isUnset(const AttributeValue* value) {
    if (value == nullptr || value->as<std::monostate>() != nullptr) {
        return true;
    }
    if (const auto* integers = value->as<std::vector<std::int64_t>>()) {
        return integers->empty();
    }
    if (const auto* reals = value->as<std::vector<float>>()) {
        return reals->empty();
    }
    return value->as<AttributeList>() != nullptr && value->as<AttributeList>()->empty();
}

bool isSpelled(const AttributeValue* value, std::string_view word) {
    if (isUnset(value)) {
        return word == MeaningCondition::unset;
    }
    return std::visit(
        Overloaded{[&](bool truth) { return word == (truth ? "1" : "0"); },
                   [&](std::int64_t number) { return parseNumber<std::int64_t>(word) == number; },
                   [&](std::uint64_t number) { return parseNumber<std::uint64_t>(word) == number; },
                   [&](float number) { return parseNumber<float>(word) == number; },
                   [&](double number) { return parseNumber<double>(word) == number; },
                   [&](const std::string& text) { return text == word; },
                   [&](const EnumName& member) { return member.name == word; }, [](const auto&) { return false; }},
        value->content);
}

/// Nothing if the node does not tell: its parameters were not read, or the caller of its function decides.
std::optional<bool> holdsFor(const Node& node, const MeaningCondition& condition) {
    const AttributeValue inputCount{static_cast<std::int64_t>(node.inputs.size())};
    const AttributeValue* value = &inputCount;
    if (condition.attribute != MeaningCondition::inputCount) {
        value = findAttribute(node.attributes, condition.attribute);
        if (node.details->hasUnreadParameters || (value != nullptr && value->as<AttributeReference>() != nullptr)) {
            return std::nullopt;
        }
    }
    return std::ranges::any_of(condition.words, [&](std::string_view word) { return isSpelled(value, word); });
}

/// Null if the answer is unknown.
template <class Answer>
const Answer* answerFor(const Node& node, MeaningCases<Answer> MeaningRecord::*column) {
    if (node.op->info == nullptr) {
        return nullptr;
    }
    for (const MeaningCase<Answer>& candidate : (*node.op->info->meaning).*column) {
        bool allHold = true;
        for (const MeaningCondition& condition : candidate.conditions) {
            const std::optional<bool> holds = holdsFor(node, condition);
            if (!holds) {
                return nullptr;
            }
            allHold = allHold && *holds;
        }
        if (allHold) {
            return &candidate.value;
        }
    }
    return nullptr;
}

/// Readers give a fused activation its usual name, which is that of its kind but for case and underscores.
OperatorKind activationCalled(std::string_view shownName) {
    const std::string wanted = lowerCase(shownName);
    for (std::size_t index = 0; index < kindNames().size(); ++index) {
        const auto kind = static_cast<OperatorKind>(index);
        if (traitsOf(kind).has(Trait::Activation)) {
            std::string name(nameOf(kind));
            std::erase(name, '_');
            if (name == wanted) {
                return kind;
            }
        }
    }
    return OperatorKind::Unknown;
}

/// A weight that the operator's record holds is added after the inputs, so of two ports of a name the later counts.
void giveRoleToPort(const Node& node, const RoleRecord& record, std::vector<InputRole>& roles) {
    const Port* last = nullptr;
    for (const Port& port : node.op->inputPorts) {
        if (port.name == record.port) {
            last = &port;
        }
    }
    if (last != nullptr) {
        std::ranges::fill(std::span(roles).subspan(last->start, last->count), record.role);
    }
}

}  // namespace

std::span<const std::string_view> roleNames() {
    static constexpr std::string_view names[] = {"other",
                                                 "data",
                                                 "operand",
                                                 "weight",
                                                 "recurrent_weight",
                                                 "bias",
                                                 "residual",
                                                 "mean",
                                                 "variance",
                                                 "state",
                                                 "scale",
                                                 "zero_point",
                                                 "operand_scale",
                                                 "operand_zero_point",
                                                 "weight_scale",
                                                 "weight_zero_point",
                                                 "output_scale",
                                                 "output_zero_point",
                                                 "query",
                                                 "key",
                                                 "value",
                                                 "mask",
                                                 "past_key",
                                                 "past_value",
                                                 "positions",
                                                 "cosines",
                                                 "sines",
                                                 "condition",
                                                 "indices",
                                                 "updates",
                                                 "new_shape",
                                                 "factors",
                                                 "axes",
                                                 "start",
                                                 "end",
                                                 "step",
                                                 "sizes",
                                                 "pads",
                                                 "fill_value",
                                                 "minimum",
                                                 "maximum"};
    static_assert(std::size(names) == static_cast<std::size_t>(InputRole::Maximum) + 1);
    return names;
}

std::span<const std::string_view> weightAxisNames() {
    static constexpr std::string_view names[] = {"out", "in", "group", "kernel", "batch", "packed"};
    return names;
}

std::span<const std::string_view> layoutNames() {
    static constexpr std::string_view names[] = {"unknown", "channels_first", "channels_last", "blocked", "as_input"};
    return names;
}

OperatorKind kindOf(const Node& node) {
    const std::vector<OperatorKind>* steps = answerFor(node, &MeaningRecord::steps);
    return steps != nullptr ? steps->front() : OperatorKind::Unknown;
}

std::vector<OperatorKind> stepsOf(const Node& node) {
    const std::vector<OperatorKind>* listed = answerFor(node, &MeaningRecord::steps);
    std::vector<OperatorKind> steps = listed != nullptr ? *listed : std::vector{OperatorKind::Unknown};
    if (!node.op->fusedActivation.empty()) {
        steps.push_back(activationCalled(node.op->fusedActivation));
    }
    return steps;
}

bool hasTrait(const Node& node, Trait trait) {
    if (node.op->info != nullptr && node.op->info->meaning->traits.has(trait)) {
        return true;
    }
    const std::vector<OperatorKind>* steps = answerFor(node, &MeaningRecord::steps);
    if (steps == nullptr) {
        return false;
    }
    const auto hasIt = [&](OperatorKind step) { return traitsOf(step).has(trait); };
    return trait == Trait::Elementwise ? std::ranges::all_of(*steps, hasIt) : hasIt(steps->front());
}

std::vector<InputRole> rolesOf(const Node& node) {
    std::vector<InputRole> roles(node.inputs.size(), InputRole::Other);
    const std::vector<RoleRecord>* records = answerFor(node, &MeaningRecord::roles);
    if (records == nullptr) {
        return roles;
    }
    const auto repeating = static_cast<std::size_t>(std::ranges::count_if(*records, &RoleRecord::repeats));
    for (std::size_t position = 0; position < records->size(); ++position) {
        const RoleRecord& record = (*records)[position];
        if (!record.port.empty()) {
            giveRoleToPort(node, record, roles);
        } else if (record.repeats) {
            for (std::size_t next = position; next < roles.size(); next += repeating) {
                roles[next] = record.role;
            }
        } else if (position < roles.size()) {
            roles[position] = record.role;
        }
    }
    return roles;
}

ValueId inputWithRole(const Node& node, InputRole role) {
    const std::vector<InputRole> roles = rolesOf(node);
    return node.input(std::ranges::find(roles, role) - roles.begin());
}

std::vector<WeightAxis> weightAxesOf(const Node& node, std::size_t rank) {
    const std::vector<WeightAxis>* listed = answerFor(node, &MeaningRecord::weightAxes);
    if (listed == nullptr || rank + 1 < listed->size()) {
        return {};
    }
    std::vector<WeightAxis> axes;
    for (const WeightAxis axis : *listed) {
        const bool takesTheRest = axis >= WeightAxis::Kernel;
        axes.insert(axes.end(), takesTheRest ? rank + 1 - listed->size() : 1, axis);
    }
    return axes.size() == rank ? axes : std::vector<WeightAxis>();
}

DataLayout layoutOf(const Node& node) {
    const DataLayout* layout = answerFor(node, &MeaningRecord::layout);
    return layout != nullptr ? *layout : DataLayout::Unknown;
}

}  // namespace netloupe
