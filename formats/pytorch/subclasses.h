#pragma once

#include "formats/pickle/checkpoint.h"

namespace netloupe::pytorch {

/// A tensor of a class other than PyTorch's own.
struct Subclass {
    /// With its module.
    std::string_view name;
    /// Of a wrapper: (class, dtype, shape, and more).
    const pickle::Object& arguments;
    const pickle::Object& state;
};

/// A wrapper has no elements, only attributes that are tensors. Where we know what those mean, it is one value;
/// otherwise each is listed by its name.
pickle::Reading readWrapper(const Subclass& wrapper, const pickle::ReadObject& read);

}  // namespace netloupe::pytorch
