#include "core/platform/replacement_file.h"

#include <cerrno>
#include <cstdio>
#include <functional>
#include <random>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace netloupe {
namespace {

/// The user's mask takes from these.
constexpr mode_t newFileMode = 0666;

[[noreturn]] void failToReplace(int code = errno) {
    throw std::system_error(code, std::generic_category());
}

/// Unlike canonical(), it also follows a link to a file that does not exist yet.
std::filesystem::path endOfLinks(std::filesystem::path path) {
    constexpr int mostLinks = 128;
    std::error_code absent;
    for (int links = 0; std::filesystem::is_symlink(path, absent); ++links) {
        if (links == mostLinks) {
            failToReplace(ELOOP);
        }
        path = path.parent_path() / std::filesystem::read_symlink(path);
    }
    return path;
}

/// Offers names in the folder of `target` to `create`, which fails with EEXIST for one that is taken.
std::filesystem::path createBeside(const std::filesystem::path& target,
                                   const std::function<bool(const char*)>& create) {
    std::random_device random;
    while (true) {
        std::filesystem::path name = target.parent_path() / (".netloupe-" + std::to_string(random()));
        if (create(name.c_str())) {
            return name;
        }
        if (errno != EEXIST) {
            failToReplace();
        }
    }
}

/// A file without a name vanishes however the program ends. -1 where the system has none, or could not name it later.
int openUnnamedBeside([[maybe_unused]] const std::filesystem::path& target) {
#ifdef O_TMPFILE
    if (::access("/proc/self/fd", X_OK) != 0) {
        return -1;
    }
    const std::filesystem::path folder = target.has_parent_path() ? target.parent_path() : ".";
    return ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, newFileMode);
#else
    return -1;
#endif
}

}  // namespace

ReplacementFile::ReplacementFile(const std::filesystem::path& path) : target_(endOfLinks(path)) {
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && S_ISDIR(old.st_mode)) {
        failToReplace(EISDIR);
    }
    if (exists && !S_ISREG(old.st_mode)) {
        handle_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
        if (handle_ < 0) {
            failToReplace();
        }
        isWrittenInPlace_ = true;
        return;
    }
    // Renaming would get around the protection of the file.
    if (exists && ::access(target_.c_str(), W_OK) != 0) {
        failToReplace();
    }
    handle_ = openUnnamedBeside(target_);
    if (handle_ < 0) {
        draft_ = createBeside(target_, [&](const char* name) {
            handle_ = ::open(name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, newFileMode);
            return handle_ >= 0;
        });
    }
    if (exists) {
        // Some file systems have no permissions, and that is no reason to fail.
        ::fchmod(static_cast<int>(handle_), old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
}

ReplacementFile::~ReplacementFile() {
    ::close(static_cast<int>(handle_));
    if (!draft_.empty()) {
        ::unlink(draft_.c_str());
    }
}

void ReplacementFile::append(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
        if (count >= 0) {
            bytes = bytes.subspan(count);
        } else if (errno != EINTR) {
            failToReplace();
        }
    }
}

void ReplacementFile::commit() {
    if (isWrittenInPlace_) {
        return;
    }
    // A full disk may show only now. EINVAL is from a file system that has nothing to synchronise.
    if (::fsync(static_cast<int>(handle_)) != 0 && errno != EINVAL) {
        failToReplace();
    }
    if (draft_.empty()) {
        const std::string unnamed = "/proc/self/fd/" + std::to_string(handle_);
        draft_ = createBeside(target_, [&](const char* name) {
            return ::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
        });
    }
    if (std::rename(draft_.c_str(), target_.c_str()) != 0) {
        failToReplace();
    }
    draft_.clear();
}

}  // namespace netloupe
