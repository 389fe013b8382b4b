#include "core/platform/folder_listing.h"

#include <algorithm>

#include "core/platform/paths.h"
#include "core/platform/windows/win32.h"

namespace netloupe::platform {
namespace {

FolderEntry folderEntryOf(const std::filesystem::path& folder, const WIN32_FIND_DATAW& found) {
    // Other points of this kind, such as the files of a cloud drive, are no links.
    const bool isLink = (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                        IsReparseTagNameSurrogate(found.dwReserved0) != 0;
    FolderEntry entry{.path = folder / found.cFileName, .isLink = isLink};
    if (!isLink || platform::exists(entry.path)) {
        entry.kind = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::Folder : FileKind::Regular;
    }
    return entry;
}

void addEntries(const std::filesystem::path& folder, std::size_t mostEntries, FolderListing& listing) {
    WIN32_FIND_DATAW found{};
    HANDLE search = ::FindFirstFileW(win32::systemPath(folder / "*").c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) {
        // An empty drive does not even have "." to find.
        const DWORD code = ::GetLastError();
        listing.error = code == ERROR_FILE_NOT_FOUND ? std::error_code() : win32::errorOf(code);
        return;
    }
    const std::unique_ptr<void, decltype(&::FindClose)> closer(search, &::FindClose);
    do {
        if (const std::wstring_view name = found.cFileName; name == L"." || name == L"..") {
            continue;
        }
        if (listing.entries.size() == mostEntries) {
            listing.isCut = true;
            return;
        }
        listing.entries.push_back(folderEntryOf(folder, found));
    } while (::FindNextFileW(search, &found) != 0);
    if (const DWORD code = ::GetLastError(); code != ERROR_NO_MORE_FILES) {
        listing.error = win32::errorOf(code);
    }
}

}  // namespace

FolderListing listFolder(const std::filesystem::path& folder, std::size_t mostEntries) {
    FolderListing listing;
    addEntries(folder, mostEntries, listing);
    std::ranges::sort(listing.entries, {}, &FolderEntry::path);
    return listing;
}

FolderListing listFolderTree(const std::filesystem::path& folder, std::size_t mostEntries) {
    FolderListing listing;
    addEntries(folder, mostEntries, listing);
    for (std::size_t next = 0; next < listing.entries.size() && !listing.isCut && !listing.error; ++next) {
        if (const FolderEntry entry = listing.entries[next]; entry.kind == FileKind::Folder && !entry.isLink) {
            addEntries(entry.path, mostEntries, listing);
        }
    }
    std::ranges::sort(listing.entries, {}, &FolderEntry::path);
    return listing;
}

}  // namespace netloupe::platform
