#pragma once

#include "core/analysis/shapes/shapes.h"
#include "core/model/model.h"

namespace netloupe {

/// The two lines with which search lists a node or value.
struct SearchResultText {
    std::string name;
    /// What it is, and where.
    std::string detail;
};

SearchResultText searchResultText(const Model& model, const Shapes& shapes, const Place& place);

}  // namespace netloupe
