#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>

namespace netloupe::platform {

// What the file system says of a path. Links are followed, and a path that cannot be examined counts as absent.

bool exists(const std::filesystem::path& path);
bool isFolder(const std::filesystem::path& path);
bool isRegularFile(const std::filesystem::path& path);

/// Whether both paths lead to one file that exists, through links of either kind.
bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other);

/// Whether the path is relative, and the working folder no longer exists.
bool startsInDeletedFolder(const std::filesystem::path& path);

/// The one that TMPDIR names, whether it exists or not, or else the system's.
std::filesystem::path temporaryFolder();

/// What differs between two versions of a file: its size, the time of its content, its identity, and whether it can be
/// read. Nothing for a file that is absent.
std::optional<std::array<std::int64_t, 4>> changeStampOf(const std::filesystem::path& path);

/// From the working folder, with links left as they are. Throws std::system_error if that has been deleted.
std::filesystem::path absolutePath(const std::filesystem::path& path);

/// Absolute, and with all links resolved.
std::optional<std::filesystem::path> realPath(const std::filesystem::path& path);

/// The file of the running program, with all links resolved.
std::filesystem::path programPath();

}  // namespace netloupe::platform
