#pragma once

#include <unordered_map>

#include "core/model/graph.h"

namespace netloupe {

/// The values of a graph whose file numbers its tensors, and lets operators write one more than once.
class NumberedValues {
public:
    /// `describe` is called for each value that is needed, and throws for a number that is out of range.
    NumberedValues(Graph& graph, std::function<Value(std::int64_t)> describe)
        : graph_(graph), describe_(std::move(describe)) {}

    /// What the latest writer left, or the first is yet to write.
    ValueId read(std::int64_t number);
    /// Makes the value one of the graph's inputs, unless the file stores its data.
    void readAsInput(std::int64_t number);
    /// Sets a node's inputs and outputs, in file order. A negative number is an omitted one.
    void connect(Node& node, std::span<const std::int64_t> inputs, std::span<const std::int64_t> outputs);
    std::optional<ValueId> find(std::int64_t number) const;

private:
    struct Slot {
        ValueId value = noValue;
        bool isDefined = false;
    };
    Slot& slotOf(std::int64_t number);

    Graph& graph_;
    std::function<Value(std::int64_t)> describe_;
    std::unordered_map<std::int64_t, Slot> slots_;
};

/// The outputs of a graph that names none: whatever is computed and never used.
std::vector<ValueId> unusedResults(const Graph& graph);

/// By value: whether it is an input of the graph or a result of one of its nodes.
std::vector<bool> definedWithin(const Graph& graph);

}  // namespace netloupe
