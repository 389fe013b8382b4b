#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/model/ids.h"
#include "core/model/meaning.h"
#include "core/model/value.h"

namespace netloupe {

/// The real numbers that one use makes of a stored tensor. Nothing is read until one of its tensors is.
struct LogicalWeight {
    /// The value that holds the tensor.
    Place stored;
    /// The nodes between it and the use, such as a dequantisation and a transpose.
    std::vector<Place> steps;

    /// With the axes of the stored tensor or, if it is packed, of what it unpacks to.
    TensorPtr inStoredOrder;
    /// As the operator takes them, after the steps.
    TensorPtr values;
    /// What each axis of `values` runs over. Empty if that is unknown, or the use is not as a weight.
    std::vector<WeightAxis> axes;

    /// Null unless codes were turned into real numbers.
    std::shared_ptr<const Quantization> quantization;
    /// What was unpacked, such as "4-bit codes".
    std::string packing;
    /// A step rounds it, so a small change of the stored tensor may not show.
    bool isRounded = false;
    /// Why the real numbers cannot be had. The tensors above then hold what is stored.
    std::string problem;

    /// Two uses of one tensor with the same `decodingKey` have the same `inStoredOrder`.
    std::uint64_t decodingKey = 0;
    /// Two weights with the same `orderKey` have their elements in the same places, even in different models.
    std::uint64_t orderKey = 0;

    /// As outputs, inputs and kernel, after any batch axes, with groups and blocks joined to their channels. Without
    /// `axes`, it is `values`.
    TensorPtr inCommonOrder() const;
    std::vector<std::int64_t> shapeInCommonOrder() const;
};

/// One way in which a model reads a stored tensor.
struct Reading {
    LogicalWeight weight;
    /// The nodes that read it so or, if the tensor carries its own scales, the values that hold it.
    std::vector<Place> users;
};

}  // namespace netloupe
