#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace netloupe::platform {

// Within the program a path is text: the file system's bytes, or UTF-8 on Windows, with slashes between its parts.

std::string textOf(const std::filesystem::path& path);

/// Without "." and needless "..", and without asking the file system.
std::string normalText(const std::filesystem::path& path);

/// Whether Windows takes a name from a file for something other than a path below a folder: a drive, a share, a device
/// or a stream. Parts that lead up are for the caller to judge.
bool isSpecialOnWindows(std::string_view name);

}  // namespace netloupe::platform
