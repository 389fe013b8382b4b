#pragma once

#include "core/diagram/diagram.h"
#include "core/diagram/text_metrics.h"

/// The measures of a box, shared by those who size it, paint it and find what was clicked.
namespace netloupe::card {

inline constexpr double padding = 10;
inline constexpr double headerHeight = 26;
inline constexpr double rowHeight = 16;
inline constexpr double footerHeight = 20;
/// For the plus or minus before a group's name.
inline constexpr double signWidth = 16;
/// For the dot that tells of a layer's helpers.
inline constexpr double markWidth = 6;

Size sizeOf(const Box& box, const TextMetrics& metrics);
Size labelSizeOf(std::string_view label, const TextMetrics& metrics);
Rect rowRect(const Box& box, std::size_t row);
Rect footerRect(const Box& box);

}  // namespace netloupe::card
