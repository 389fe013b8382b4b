#pragma once

#include "core/layout/layout.h"

namespace netloupe::layout {

struct RankedBox {
    Size size;
    std::int32_t rank = 0;
    /// Puts the boxes of repeated blocks in the same order.
    Index order = 0;
    /// As in the LayoutProblem.
    Index layers = 0;
    double axis = 0;
    /// It lies on the path that runs straight.
    bool isMain = false;
};

enum class Way : std::uint8_t {
    /// Between the boxes of the rows that it passes.
    Near,
    /// Beside all of them.
    Lane,
    /// Back to its own box.
    Loop,
    /// Replaced by a link from a connector.
    Cut,
};

/// Leads downwards, whatever the direction of the Link that it stands for.
struct RankedLink {
    Index from = 0;
    Index to = 0;
    Index net = 0;
    Size label;
    Way way = Way::Near;
    bool reversed = false;
    std::optional<double> fromOffset;
    std::optional<double> toOffset;
    bool keepsShape = false;
    bool isMain = false;
};

/// The problem as the steps work on it, always flowing down. Its first boxes and links are the problem's own.
struct RankedGraph {
    std::vector<RankedBox> boxes;
    std::vector<RankedLink> links;
    Index netCount = 0;
    /// Each connected part has the ranks from its entry here up to the next; the last entry is the count of ranks.
    std::vector<Index> partStarts;

    Index rankOf(Index box) const { return static_cast<Index>(boxes[box].rank); }
    Index spanOf(const RankedLink& link) const { return rankOf(link.to) - rankOf(link.from); }
    Index rankCount() const { return partStarts.back(); }
    Index partCount() const { return countOf(partStarts) - 1; }
};

/// A layout that flows right is one that flows down, mirrored in the diagonal.
Size oriented(Size size, Direction direction);

RankedGraph rankedGraphOf(const LayoutProblem& problem);

}  // namespace netloupe::layout
