#pragma once

#include <cstddef>
#include <filesystem>
#include <system_error>
#include <vector>

#include "core/platform/file.h"

namespace netloupe::platform {

struct FolderEntry {
    std::filesystem::path path;
    /// Of a link, the kind of its target.
    FileKind kind = FileKind::Other;
    bool isLink = false;
};

struct FolderListing {
    /// Sorted by path.
    std::vector<FolderEntry> entries;
    /// Whether there are more entries than were asked for.
    bool isCut = false;
    /// What ended the listing early, if anything did.
    std::error_code error;
};

FolderListing listFolder(const std::filesystem::path& folder, std::size_t mostEntries);

/// The same at every depth. Links to folders are listed, and not entered.
FolderListing listFolderTree(const std::filesystem::path& folder, std::size_t mostEntries);

}  // namespace netloupe::platform
