#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>

#include "core/analysis/shapes/shapes.h"
#include "tests/support/models.h"

namespace netloupe::test {

/// What Netloupe works out for the last node of a file.
struct WorkedOut {
    /// Of its results, as "float32[2] int32[]", followed by any warnings.
    std::string types;
    /// Nothing if they are not counted.
    std::optional<std::uint64_t> macs;

    bool operator==(const WorkedOut&) const = default;
};

inline std::ostream& operator<<(std::ostream& stream, const WorkedOut& found) {
    return stream << found.types << ", " << testing::PrintToString(found.macs) << " MACs";
}

inline WorkedOut workedOut(std::string file) {
    const ModelPtr model = loaded(loadBytes(std::move(file)));
    const ShapesPtr shapes = inferShapes(*model);
    const Graph& graph = model->graphs[0];
    WorkedOut found;
    for (const ValueId output : graph.nodes.back().outputs) {
        found.types += (found.types.empty() ? "" : " ") + typeText(shapes->typeOf(graph[output]));
    }
    for (const Warning& warning : shapes->warnings) {
        found.types += "; " + warning.message;
    }
    if (const auto& work = shapes->work[0].back(); work.withoutMacs == 0) {
        found.macs = work.macs;
    }
    return found;
}

}  // namespace netloupe::test
