#pragma once

#include "core/analysis/search.h"

namespace netloupe {

/// The two lines with which search lists a layer, node or value.
struct SearchResultText {
    std::string name;
    /// What it is, and where.
    std::string detail;
};

SearchResultText searchResultText(const Model& model, const Shapes& shapes, const SearchHit& hit);

}  // namespace netloupe
