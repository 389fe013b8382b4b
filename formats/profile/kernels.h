#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/progress.h"
#include "core/model/source.h"
#include "core/model/value_type.h"

namespace netloupe {

/// All executions of one node of the runtime's graph.
struct Kernel {
    std::string name;
    std::string type;
    /// The node's number in the runtime's graph.
    std::int64_t number = 0;
    double totalMicroseconds = 0;
    /// The kernels that ran within it, by position in the trace's list. Their time is part of its own.
    std::vector<std::size_t> inner;
    /// Empty unless it ran just once in the first run. The runtime leaves out inputs that it has packed.
    std::vector<Shape> inputShapes;
    std::vector<Shape> outputShapes;
};

struct KernelTrace {
    /// The first stands for the whole run. Each comes before its inner ones.
    std::vector<Kernel> kernels;
    std::size_t runs = 0;
};

/// Reads the JSON trace of ONNX Runtime. Throws Error or Cancelled.
KernelTrace readKernels(const ByteRange& trace, const Progress& progress);

}  // namespace netloupe
