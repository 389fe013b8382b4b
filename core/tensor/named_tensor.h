#pragma once

#include "core/model/graph.h"

namespace netloupe {

/// A stored tensor with what it takes to show it.
struct NamedTensor {
    std::string name;
    TensorPtr tensor;
    std::shared_ptr<const Quantization> quantization;
    /// Where the model reads it in several ways: the one that is meant, counted from 1. Otherwise 0.
    std::size_t reading = 0;

    static NamedTensor of(const Value& stored) { return {stored.name, stored.tensor, stored.details->quantization}; }
};

}  // namespace netloupe
