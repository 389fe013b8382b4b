#pragma once

#include <span>
#include <vector>

#include "core/layout/layout.h"

namespace netloupe::layout {

/// A nested problem in which each connector is a box like any other, in the frame of the box that it serves.
class TaggedProblem {
public:
    TaggedProblem(const LayoutProblem& original, std::span<const Index> parents, std::vector<Connector> connectors);

    const LayoutProblem& problem() const { return problem_; }
    std::span<const Index> parents() const { return parents_; }

    /// Turns a layout of this problem into one of the original, with connectors.
    Layout originalLayout(Layout layout) const;

private:
    LayoutProblem problem_;
    std::vector<Index> parents_;
    std::vector<Connector> connectors_;
    /// By original link: the one that stands for it, or noIndex if it is cut.
    std::vector<Index> keptLinks_;
};

}  // namespace netloupe::layout
