#include "core/platform/paths.h"

#include <system_error>

namespace netloupe::platform {

bool exists(const std::filesystem::path& path) {
    std::error_code absent;
    return std::filesystem::exists(path, absent);
}

bool isFolder(const std::filesystem::path& path) {
    std::error_code absent;
    return std::filesystem::is_directory(path, absent);
}

bool isRegularFile(const std::filesystem::path& path) {
    std::error_code absent;
    return std::filesystem::is_regular_file(path, absent);
}

bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::error_code absent;
    return std::filesystem::equivalent(one, other, absent);
}

std::filesystem::path absolutePath(const std::filesystem::path& path) {
    return std::filesystem::absolute(path);
}

std::optional<std::filesystem::path> realPath(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(path, error);
    return error ? std::nullopt : std::optional(real);
}

}  // namespace netloupe::platform
