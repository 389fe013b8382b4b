#pragma once

#include <span>
#include <vector>

namespace netloupe::layout {

/// The least room between two columns.
inline constexpr double gutter = 48;

/// What lies between two neighbouring heights at which a drawing can be cut.
struct Stretch {
    double top = 0;
    double bottom = 0;
    double left = 0;
    double right = 0;
    /// What a column needs for its continuation marks, if it begins or ends with this stretch.
    double roomAbove = 0;
    double roomBelow = 0;
    /// How much a cut below it hinders the reader, as the width that it is worth to avoid the cut.
    double cutCost = 0;
};

/// The heights at which to cut consecutive stretches, so that the columns fit a small picture of this shape.
std::vector<double> chooseColumnBreaks(std::span<const Stretch> stretches, double widthPerHeight);

}  // namespace netloupe::layout
