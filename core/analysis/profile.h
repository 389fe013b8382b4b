#pragma once

#include <unordered_map>

#include "core/model/errors.h"
#include "core/model/model.h"
#include "core/model/source.h"

namespace netloupe {

/// Measured times, as means over the runs of a trace. It lies over a model, which must outlive it.
struct Profile {
    std::unordered_map<const Node*, double> microseconds;
    /// Of kernels that the runtime has added, or has fused under a name of its own.
    double unmatchedMicroseconds = 0;
    std::size_t runs = 0;

    /// How much of the time has found its node.
    std::string summary() const;
};

/// Reads the JSON trace that ONNX Runtime writes. Throws Error, also if none of it concerns the model.
Profile readProfile(const ByteRange& trace, const Model& model, const Progress& progress = {});

}  // namespace netloupe
