#pragma once

#include <optional>
#include <string_view>

#include "core/layout/geometry.h"

namespace netloupe {

/// The shape of a picture, in lowest terms.
struct Aspect {
    int width = 1;
    int height = 1;

    static Aspect of(int width, int height);
    /// The smallest whole size of exactly this shape that holds `content`.
    Size around(Size content) const;
    bool operator==(const Aspect&) const = default;
};

/// From "16:9" or "1.85:1". Nothing for other text, or if one side is over a hundred times the other.
std::optional<Aspect> parseAspect(std::string_view text);

}  // namespace netloupe
