#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/model_files.h"

namespace netloupe {

/// What a folder holds.
struct FolderContent {
    /// Paths, the least deep first. A folder that is a model is its own only entry.
    std::vector<std::string> models;
    /// False if the search ended at its limit, or something could not be listed.
    bool isComplete = true;

    /// Nothing unless it is certain that there is exactly one.
    std::optional<std::string> soleModel() const {
        return isComplete && models.size() == 1 ? std::optional(models.front()) : std::nullopt;
    }
};

/// The models in and below a folder, without their parts. Hidden folders and links to folders are passed over, and only
/// those of the best rank count. If some have the `preferred` format, the rest are left out. Throws only Cancelled.
FolderContent searchFolder(const std::filesystem::path& folder, const Progress& progress,
                           const Format* preferred = nullptr);

/// Why a folder does not open as one model.
std::string describeFolder(const std::filesystem::path& folder, const FolderContent& content);

/// The nearest folder above the file that is a model in a format whose files make sense only together.
std::optional<std::filesystem::path> modelFolderAround(const std::filesystem::path& file);

/// Those that lie directly in it, of any rank, and their parts.
std::vector<ModelFile> modelFilesIn(const std::filesystem::path& folder, const Progress& progress);

}  // namespace netloupe
