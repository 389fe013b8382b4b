#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/model/progress.h"

namespace netloupe {

struct Format;

/// How well a file serves as the model of its folder, from the worst to the best.
enum class ModelRank : std::uint8_t { TensorsOnly, Unreadable, Guessed, Sure };

/// A file on disk that is a model, or was plainly meant to be one.
struct ModelFile {
    std::string path;
    /// Null if no reader claims it.
    const Format* format = nullptr;
    ModelRank rank = ModelRank::Sure;
    /// Normalised paths of the files that open along with it.
    std::vector<std::string> parts;
};

/// Nothing unless it has a format's extension, and a reader claims it or we can tell why none does.
/// No model is read. Throws only Cancelled.
std::optional<ModelFile> modelFileAt(const std::filesystem::path& file, const Progress& progress);

/// Normalised paths of the files of raw weights that it names. No model is read. Throws only Cancelled.
std::vector<std::string> weightFilesOf(const ModelFile& model, const Progress& progress);

/// Removes the files that open along with another.
void dropParts(std::vector<ModelFile>& files);

}  // namespace netloupe
