#include "formats/containers/folder.h"

#include <algorithm>

#include "core/platform/folder_listing.h"
#include "core/platform/path_text.h"
#include "core/platform/paths.h"
#include "core/platform/system.h"
#include "core/text/display_text.h"

namespace netloupe {

std::vector<std::string> Folder::names() const {
    constexpr std::size_t mostEntries = 100'000;
    const platform::FolderListing listing = platform::listFolderTree(path_, mostEntries);
    if (listing.isCut) {
        throw Error("the folder holds more than " + counted(mostEntries, "file") + ", which is the limit");
    }
    if (listing.error) {
        throw Error("the folder cannot be listed: " + listing.error.message());
    }
    std::vector<std::string> names;
    for (const platform::FolderEntry& entry : listing.entries) {
        if (entry.kind == platform::FileKind::Regular) {
            names.push_back(entry.path.lexically_relative(path_).generic_string());
        }
    }
    std::ranges::sort(names);
    return names;
}

bool Folder::contains(const std::string& name) const {
    // Even asking for a file on a share would send the user's credentials there.
    return !(platform::isWindows && platform::isSpecialOnWindows(name)) && platform::isRegularFile(path_ / name);
}

}  // namespace netloupe
