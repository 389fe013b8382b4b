#include "core/platform/paths.h"

#include <climits>
#include <system_error>

#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif
#include "core/platform/posix/variants.h"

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

bool startsInDeletedFolder(const std::filesystem::path& path) {
    if (!path.is_relative()) {
        return false;
    }
    std::error_code error;
    return std::filesystem::current_path(error).empty() && error == std::errc::no_such_file_or_directory;
}

std::filesystem::path temporaryFolder() {
    const char* const chosen = environmentVariable("TMPDIR");
    return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

std::optional<std::array<std::int64_t, 4>> changeStampOf(const std::filesystem::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) {
        return std::nullopt;
    }
    const timespec& time = modificationTimeOf(status);
    const std::uint64_t modified = static_cast<std::uint64_t>(time.tv_sec) * 1'000'000 + time.tv_nsec / 1000;
    return std::array<std::int64_t, 4>{status.st_size, static_cast<std::int64_t>(modified),
                                       static_cast<std::int64_t>(status.st_ino), ::access(path.c_str(), R_OK)};
}

std::filesystem::path absolutePath(const std::filesystem::path& path) {
    return std::filesystem::absolute(path);
}

std::optional<std::filesystem::path> realPath(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(path, error);
    return error ? std::nullopt : std::optional(real);
}

std::filesystem::path programPath() {
#ifdef __APPLE__
    std::array<char, PATH_MAX> path{};
    std::uint32_t size = path.size();
    ::_NSGetExecutablePath(path.data(), &size);
    return realPath(path.data()).value_or("netloupe");
#else
    return realPath("/proc/self/exe").value_or("netloupe");
#endif
}

}  // namespace netloupe::platform
