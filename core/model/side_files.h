#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "core/model/side_file_error.h"
#include "core/model/source.h"

namespace netloupe {

/// Opens the files that a model names, from any thread, and keeps them within the model's folder.
class SideFiles {
public:
    /// If `modelFile` is a link, side files may also be links into the folder that it leads to, as in a download cache.
    explicit SideFiles(const std::filesystem::path& folder, std::filesystem::path modelFile = {});

    /// Throws SideFileError if it is absent or outside the folder.
    SourcePtr open(std::string_view relativePath) const;
    /// All that were asked for, whether they exist or not.
    std::vector<std::string> paths() const;
    /// Of those that were opened.
    std::uint64_t totalSize() const;

private:
    std::filesystem::path confined(std::string_view relativePath) const;

    std::filesystem::path givenFolder_;
    std::filesystem::path folder_;
    std::filesystem::path modelFile_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, SourcePtr> opened_;
    mutable std::set<std::string> askedFor_;
};

}  // namespace netloupe
