#include "core/platform/paths.h"

#include "core/platform/windows/win32.h"

namespace netloupe::platform {
namespace {

/// Asks for no access, so that it is in no writer's way. Nothing for a device.
std::optional<BY_HANDLE_FILE_INFORMATION> factsOf(const std::filesystem::path& path) {
    const win32::Handle file = win32::openPath(path, 0);
    BY_HANDLE_FILE_INFORMATION facts{};
    const bool isKnown =
        file && ::GetFileType(file.get()) == FILE_TYPE_DISK && ::GetFileInformationByHandle(file.get(), &facts) != 0;
    return isKnown ? std::optional(facts) : std::nullopt;
}

/// `fill` takes a buffer and its size, and returns the length of the text, or 0.
template <class Fill>
std::wstring pathGivenBy(Fill fill) {
    constexpr DWORD longestPath = 32768;
    std::wstring text(longestPath, L'\0');
    const DWORD length = fill(text.data(), longestPath);
    return text.substr(0, length < longestPath ? length : 0);
}

bool mayPassLink(std::filesystem::path path) {
    for (; path.has_relative_path(); path = path.parent_path()) {
        // All bits are set for a path that cannot be examined.
        if ((::GetFileAttributesW(win32::systemPath(path).c_str()) & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool exists(const std::filesystem::path& path) {
    return factsOf(path).has_value();
}

bool isFolder(const std::filesystem::path& path) {
    const auto facts = factsOf(path);
    return facts && (facts->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

bool isRegularFile(const std::filesystem::path& path) {
    const auto facts = factsOf(path);
    return facts && (facts->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0;
}

bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other) {
    const auto first = factsOf(one);
    const auto second = factsOf(other);
    if (!first || !second) {
        return false;
    }
    const std::uint64_t index = win32::joined(first->nFileIndexHigh, first->nFileIndexLow);
    // Some shares do not number their files.
    if (index == 0) {
        return realPath(one) == realPath(other);
    }
    return first->dwVolumeSerialNumber == second->dwVolumeSerialNumber &&
           index == win32::joined(second->nFileIndexHigh, second->nFileIndexLow);
}

bool startsInDeletedFolder(const std::filesystem::path& /*path*/) {
    // Windows lets nobody delete a working folder.
    return false;
}

std::filesystem::path temporaryFolder() {
    return pathGivenBy([](wchar_t* text, DWORD size) { return ::GetTempPathW(size, text); });
}

std::optional<std::array<std::int64_t, 4>> changeStampOf(const std::filesystem::path& path) {
    const auto facts = factsOf(path);
    if (!facts) {
        return std::nullopt;
    }
    const auto number = [](DWORD high, DWORD low) { return static_cast<std::int64_t>(win32::joined(high, low)); };
    // Trying whether it can be read could make its writer fail.
    return std::array<std::int64_t, 4>{
        number(facts->nFileSizeHigh, facts->nFileSizeLow),
        number(facts->ftLastWriteTime.dwHighDateTime, facts->ftLastWriteTime.dwLowDateTime),
        number(facts->nFileIndexHigh, facts->nFileIndexLow), 0};
}

std::filesystem::path absolutePath(const std::filesystem::path& path) {
    return pathGivenBy(
        [&](wchar_t* text, DWORD size) { return ::GetFullPathNameW(path.c_str(), size, text, nullptr); });
}

std::optional<std::filesystem::path> realPath(const std::filesystem::path& path) {
    const win32::Handle file = win32::openPath(path, 0);
    if (!file) {
        return std::nullopt;
    }
    std::wstring real =
        pathGivenBy([&](wchar_t* text, DWORD size) { return ::GetFinalPathNameByHandleW(file.get(), text, size, 0); });
    if (!real.empty()) {
        return win32::plainPath(std::move(real));
    }
    // Some drives, such as RAM disks, cannot tell. Without a link on the way, the path is real as it stands.
    const std::filesystem::path absolute = absolutePath(path);
    return mayPassLink(absolute) ? std::nullopt : std::optional(absolute);
}

std::filesystem::path programPath() {
    const std::filesystem::path started =
        pathGivenBy([](wchar_t* text, DWORD size) { return ::GetModuleFileNameW(nullptr, text, size); });
    return realPath(started).value_or(started);
}

}  // namespace netloupe::platform
