#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <tl/expected.hpp>

#include "formats/format.h"

namespace netloupe {

struct LoadError {
    std::string file;
    std::string cause;
    std::optional<std::uint64_t> offset;
    /// The paths of the models in a folder that has several.
    std::vector<std::string> choices = {};

    /// "not a valid ONNX file: ... (at byte 12)", on one printable line.
    std::string explanation() const;
    /// The same after the file's name.
    std::string message() const;
};

using LoadResult = tl::expected<ModelPtr, LoadError>;

struct LoadOptions {
    /// Skips detection.
    const Format* format = nullptr;
    Progress progress;
};

/// A folder is a model itself, or stands for the only model in or below it.
/// Only Cancelled is thrown; every other failure is returned.
LoadResult loadModel(const std::string& path, const LoadOptions& options = {});
LoadResult loadModel(const SourcePtr& source, const LoadOptions& options = {});

}  // namespace netloupe
