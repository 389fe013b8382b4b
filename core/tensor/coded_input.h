#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/model/meaning.h"
#include "core/model/node.h"
#include "core/model/value.h"

namespace netloupe {

/// A stored tensor as it arrives at an operator. Model::decodeInput is asked about it.
struct CodedInput {
    const Node& node;
    std::size_t position = 0;
    TensorPtr tensor;
    /// The node's input at that position, or null if it is omitted. Throws Error if it depends on the model's data.
    std::function<TensorPtr(std::size_t)> constantAt;
};

/// What the operator makes of it. The decoder throws Error if that cannot be known.
struct DecodedInput {
    /// With `values`, this only describes them. Without, it applies to the tensor as it arrived.
    std::shared_ptr<const Quantization> quantization;
    /// The real numbers, where the codes had to be unpacked first.
    TensorPtr values;
    /// What was unpacked, such as "4-bit codes".
    std::string packing;
    /// In place of those of the operator's table. Axes that run over the same thing join, the first outermost.
    std::vector<WeightAxis> axes;
};

}  // namespace netloupe
