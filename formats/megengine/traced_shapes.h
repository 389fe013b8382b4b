#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/model/value_type.h"
#include "formats/pickle/object.h"

namespace netloupe::megengine {

std::optional<Shape> shapeOfVariable(const pickle::Object& variable);

/// Flattening copies a module's steps for each of its calls, all with the shapes of the first call.
class CopiedShapes {
public:
    /// Whether a step's result has the shape of an earlier copy, though the step's inputs differ from that one's.
    bool isStale(const pickle::Object& result, std::vector<std::optional<Shape>> inputs);

private:
    struct Step {
        std::vector<std::optional<Shape>> inputs;
        std::optional<Shape> result;
    };

    std::unordered_map<std::string, Step> firstCopies_;
};

}  // namespace netloupe::megengine
