#include "formats/building/numbered_values.h"

#include <algorithm>
#include <unordered_set>

namespace netloupe {

NumberedValues::Slot& NumberedValues::slotOf(std::int64_t number) {
    if (const auto found = slots_.find(number); found != slots_.end()) {
        return found->second;
    }
    const ValueId value = graph_.add(describe_(number));
    return slots_[number] = {value, graph_[value].tensor != nullptr};
}

ValueId NumberedValues::read(std::int64_t number) {
    return slotOf(number).value;
}

void NumberedValues::readAsInput(std::int64_t number) {
    Slot& slot = slotOf(number);
    if (!graph_[slot.value].tensor) {
        graph_.inputs.push_back(slot.value);
    }
    slot.isDefined = true;
}

void NumberedValues::connect(Node& node, std::span<const std::int64_t> inputs, std::span<const std::int64_t> outputs) {
    for (const std::int64_t number : inputs) {
        node.inputs.push_back(number < 0 ? noValue : read(number));
    }
    const std::unordered_set<ValueId> own(node.inputs.begin(), node.inputs.end());
    for (const std::int64_t number : outputs) {
        if (number < 0) {
            node.outputs.push_back(noValue);
            continue;
        }
        Slot& slot = slotOf(number);
        if (slot.isDefined || own.contains(slot.value)) {
            Value written = describe_(number);
            written.tensor = nullptr;
            slot.value = graph_.add(std::move(written));
        }
        slot.isDefined = true;
        node.outputs.push_back(slot.value);
    }
}

std::optional<ValueId> NumberedValues::find(std::int64_t number) const {
    const auto found = slots_.find(number);
    return found == slots_.end() ? std::nullopt : std::optional(found->second.value);
}

std::vector<ValueId> unusedResults(const Graph& graph) {
    std::vector<bool> used(graph.values.size());
    for (const Node& node : graph.nodes) {
        node.forEachInput([&](ValueId input) { used[indexOf(input)] = true; });
    }
    std::vector<ValueId> results;
    for (const Node& node : graph.nodes) {
        std::ranges::copy_if(node.outputs, std::back_inserter(results), [&](ValueId output) {
            return output != noValue && !used[indexOf(output)] && !node.inputs.empty();
        });
    }
    return results;
}

std::vector<bool> definedWithin(const Graph& graph) {
    std::vector<ValueId> defined = graph.inputs;
    for (const Node& node : graph.nodes) {
        std::ranges::remove_copy(node.outputs, std::back_inserter(defined), noValue);
    }
    return graph.marksFor(defined);
}

}  // namespace netloupe
