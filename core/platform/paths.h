#pragma once

#include <filesystem>
#include <optional>

namespace netloupe::platform {

// What the file system says of a path. Links are followed, and a path that cannot be examined counts as absent.

bool exists(const std::filesystem::path& path);
bool isFolder(const std::filesystem::path& path);
bool isRegularFile(const std::filesystem::path& path);

/// Whether both paths lead to one file that exists, through links of either kind.
bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other);

/// From the working folder, with links left as they are.
std::filesystem::path absolutePath(const std::filesystem::path& path);

/// Absolute, and with all links resolved.
std::optional<std::filesystem::path> realPath(const std::filesystem::path& path);

}  // namespace netloupe::platform
