#include "core/diagram/edge_text.h"

#include <algorithm>

#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {

std::string edgeLabel(const ValueType& type) {
    constexpr std::size_t longestEdgeLabel = 34;
    // A shape of which only the rank is known would be mere clutter.
    const auto tellsSomething = [](const Dimension& dimension) {
        return dimension.isNumber() || !dimension.symbol.empty();
    };
    if (type.shape && (type.shape->empty() || std::ranges::any_of(*type.shape, tellsSomething))) {
        Shape shape = *type.shape;
        for (Dimension& dimension : shape) {
            // Exporters make up such names for sizes that they do not know.
            const bool isMadeUp =
                dimension.symbol.starts_with("unk__") || dimension.symbol.find("_dim_") != std::string::npos;
            dimension.symbol = isMadeUp ? "" : shortened(dimension.symbol, 16);
        }
        return shortened(shapeText(shape), longestEdgeLabel);
    }
    return shortened(type.composite, longestEdgeLabel);
}

}  // namespace netloupe
