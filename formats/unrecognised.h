#pragma once

#include <filesystem>

#include "core/model/errors.h"
#include "core/model/source.h"
#include "formats/folder_search.h"

namespace netloupe {

/// What a file is and what to do about it, if it is plainly something that no reader takes.
std::optional<std::string> knownRefusalOf(const ByteRange& file);

/// The best that can be said of any other file that no reader claims.
FormatError describeUnrecognised(const ByteRange& file);

/// Why a folder does not open as one model.
std::string describeFolder(const std::filesystem::path& folder, const FolderContent& content);

/// "a.onnx, b.onnx and 3 more".
std::string listedNames(std::span<const std::string> names);

}  // namespace netloupe
