#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/analysis/weight_list.h"

namespace netloupe {

/// Of the table of weights.
enum class WeightColumn : std::uint8_t {
    Name,
    Dtype,
    Dimensions,
    Elements,
    Bytes,
    Min,
    Max,
    Mean,
    Deviation,
    Zeros,
    Flags,
    TrialSignalToNoise
};
inline constexpr auto weightColumnNames = std::to_array<std::string_view>(
    {"name", "dtype", "shape", "elements", "bytes", "min", "max", "mean", "deviation", "zeros", "flags", "SQNR"});

bool isNumeric(WeightColumn column);

/// What the column is sorted by. Nothing for names and types, and for statistics that are not known.
std::optional<double> numberIn(const WeightEntry& weight, WeightColumn column);

/// With numbers that are easy to read.
std::string roundedTextIn(const WeightEntry& weight, WeightColumn column);
/// With numbers that a program can read back.
std::string exactTextIn(const WeightEntry& weight, WeightColumn column);

}  // namespace netloupe
