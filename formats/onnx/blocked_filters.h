#pragma once

#include <cstdint>

#include "core/model/model.h"
#include "core/tensor/coded_input.h"

namespace netloupe::onnx {

// ONNX Runtime's optimiser lays filters out in blocks of as many channels as its processor handles at once, 8 or 16.
// It pads the channels to a multiple of that, keeps the usual order of sizes, and does not store the number.

inline constexpr std::string_view blockedDomain = "com.microsoft.nchwc";

/// What the padding of the model's filters shows the number to be; 0 if both fit.
std::int64_t channelBlockOf(const Model& model);

/// In the order of the declared axes, with the padding. Throws Error for a `block` of 0.
DecodedInput unpackBlockedFilter(const TensorPtr& filter, std::int64_t block);

}  // namespace netloupe::onnx
