#include "core/platform/file.h"

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/platform/posix/variants.h"

namespace netloupe::platform {
namespace {

constexpr int noFile = -1;

template <class Result>
Result checkedFileCall(Result result) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    return result;
}

FileKind fileKindOf(mode_t mode) {
    if (S_ISREG(mode)) {
        return FileKind::Regular;
    }
    return S_ISDIR(mode) ? FileKind::Folder : FileKind::Other;
}

}  // namespace

File File::openToRead(const std::filesystem::path& path) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    return File(checkedFileCall(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)));
}

File File::createTemporary(const std::filesystem::path& folder) {
    std::string name = folder / "netloupe-XXXXXX";
    File file(checkedFileCall(::mkostemp(name.data(), O_CLOEXEC)));
    ::unlink(name.c_str());
    return file;
}

File File::standardOutput() {
    // A closed one fails when it is written to.
    return File(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

File::File(File&& other) noexcept : handle_(std::exchange(other.handle_, noFile)) {}

File& File::operator=(File&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
}

File::~File() {
    if (handle_ != noFile) {
        ::close(static_cast<int>(handle_));
    }
}

FileStatus File::status() const {
    struct stat status {};
    checkedFileCall(::fstat(static_cast<int>(handle_), &status));
    const auto size = static_cast<std::uint64_t>(status.st_size);
    const timespec& modified = modificationTimeOf(status);
    return {fileKindOf(status.st_mode), {status.st_ino, size, modified.tv_sec, modified.tv_nsec}};
}

bool File::read(std::uint64_t offset, std::span<std::byte> out) const {
    while (!out.empty()) {
        const ssize_t count = ::pread(static_cast<int>(handle_), out.data(), out.size(), static_cast<off_t>(offset));
        if (count < 0 && errno == EINTR) {
            continue;
        }
        if (checkedFileCall(count) == 0) {
            return false;
        }
        out = out.subspan(count);
        offset += count;
    }
    return true;
}

void File::append(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
        if (count >= 0 || errno != EINTR) {
            bytes = bytes.subspan(checkedFileCall(count));
        }
    }
}

}  // namespace netloupe::platform
