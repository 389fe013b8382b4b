#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/model/progress.h"

namespace netloupe {

/// A file on disk that a reader claims.
struct ModelFile {
    std::string path;
    bool isBareData = false;
    /// Normalised paths of the files that open along with it.
    std::vector<std::string> parts;
};

/// Nothing unless it has a format's extension and a reader claims it. No model is read. Throws only Cancelled.
std::optional<ModelFile> modelFileAt(const std::filesystem::path& path, const Progress& progress);

/// Normalised paths of the files of raw weights that it names. No model is read. Throws only Cancelled.
std::vector<std::string> weightFilesOf(const ModelFile& model, const Progress& progress);

/// Removes the files that open along with another.
void dropParts(std::vector<ModelFile>& files);

std::string normalPath(const std::filesystem::path& path);

}  // namespace netloupe
