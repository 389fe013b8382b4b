#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/model/progress.h"
#include "core/model/tensor.h"

namespace netloupe {

/// Each rounds to the nearest of evenly spaced codes, with the largest magnitude as the highest.
enum class QuantizationTrial : std::uint8_t { Int8PerTensor, Int8PerChannel, Int4PerBlock };

inline constexpr auto quantizationTrialNames =
    std::to_array<std::string_view>({"int8, one scale", "int8 by channel", "int4 in blocks of 32"});

/// The SQNR in dB that a weight would have, whose first axis is its output channels. Nothing if it has no matrix of
/// finite numbers that are not all zero. Throws Error or Cancelled.
std::optional<double> signalToNoiseAfter(QuantizationTrial trial, const Tensor& weight, const Progress& progress = {});

}  // namespace netloupe
