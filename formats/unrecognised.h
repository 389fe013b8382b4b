#pragma once

#include <filesystem>

#include "core/model/errors.h"
#include "core/model/source.h"

namespace netloupe {

/// What a file is and what to do about it, if it is plainly something that no reader takes.
std::optional<std::string> knownRefusalOf(const ByteRange& file);

/// The best that can be said of any other file that no reader claims.
FormatError describeUnrecognised(const ByteRange& file);

Error describeFolder(const std::filesystem::path& folder, std::span<const std::string> modelsWithin);

/// "a.onnx, b.onnx and 3 more".
std::string listedNames(std::span<const std::string> names);

}  // namespace netloupe
