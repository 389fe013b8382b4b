#include "core/platform/folder_listing.h"

#include <algorithm>

namespace netloupe::platform {

namespace {

FolderEntry folderEntryOf(const std::filesystem::directory_entry& found) {
    std::error_code absent;
    FolderEntry entry{.path = found.path(), .isLink = found.is_symlink(absent)};
    if (found.is_directory(absent)) {
        entry.kind = FileKind::Folder;
    } else if (found.is_regular_file(absent)) {
        entry.kind = FileKind::Regular;
    }
    return entry;
}

template <class Walk>
FolderListing listWith(const std::filesystem::path& folder, std::size_t mostEntries) {
    FolderListing listing;
    for (Walk walk(folder, listing.error); !listing.error && walk != Walk(); walk.increment(listing.error)) {
        if (listing.entries.size() == mostEntries) {
            listing.isCut = true;
            break;
        }
        listing.entries.push_back(folderEntryOf(*walk));
    }
    std::ranges::sort(listing.entries, {}, &FolderEntry::path);
    return listing;
}

}  // namespace

FolderListing listFolder(const std::filesystem::path& folder, std::size_t mostEntries) {
    return listWith<std::filesystem::directory_iterator>(folder, mostEntries);
}

FolderListing listFolderTree(const std::filesystem::path& folder, std::size_t mostEntries) {
    return listWith<std::filesystem::recursive_directory_iterator>(folder, mostEntries);
}

}  // namespace netloupe::platform
