#include "formats/megengine/traced_shapes.h"

#include <utility>

namespace netloupe::megengine {

std::optional<Shape> shapeOfVariable(const pickle::Object& variable) {
    const pickle::Object& sizes = variable.member("_shape");
    return sizes.isSequence() ? std::optional(shapeOf(sizes.integers())) : std::nullopt;
}

bool CopiedShapes::isStale(const pickle::Object& result, std::vector<std::optional<Shape>> inputs) {
    const std::string name = result.member("_qualname").text.substr(0, 1000);
    if (const auto first = firstCopies_.find(name); first != firstCopies_.end()) {
        return first->second.inputs != inputs && first->second.result == shapeOfVariable(result);
    }
    if (!name.empty()) {
        firstCopies_.emplace(name, Step{std::move(inputs), shapeOfVariable(result)});
    }
    return false;
}

}  // namespace netloupe::megengine
