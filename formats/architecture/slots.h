#pragma once

#include "core/model/graph.h"
#include "formats/architecture/family.h"

namespace netloupe::architecture {

/// The tensors of one module, as values of the main graph.
struct Slot {
    /// Their name without its last part.
    std::string module;
    /// One for each expert, or else one.
    std::vector<ValueId> weights;
    std::vector<ValueId> biases;
    /// Scales, and whatever else lies in the module.
    std::vector<ValueId> others;
};

/// By the first names of names.list.
using Slots = std::map<std::string_view, Slot>;

struct Stack {
    Slots outside;
    std::map<std::int64_t, Slots> blocks;
    /// What the names of its blocks start with.
    std::string prefix;
};

struct SortedTensors {
    /// Only of a model with two stacks.
    Stack encoder;
    Stack main;
};

/// A tensor whose name means nothing is left out.
SortedTensors sortTensors(const Graph& weights, const Family& family);

}  // namespace netloupe::architecture
