#include "core/model/file_source.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

namespace netloupe {
namespace {

namespace fs = std::filesystem;

struct FileVersion {
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t modifiedSeconds = 0;
    std::int64_t modifiedNanoseconds = 0;

    bool operator==(const FileVersion&) const = default;
};

class OpenFile {
public:
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    explicit OpenFile(const fs::path& path) : descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
        if (descriptor_ < 0) {
            const int cause = errno;
            throw Error(std::generic_category().message(cause) +
                        (cause == EACCES ? "; ask its owner for the right to read it" : ""));
        }
    }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { ::close(descriptor_); }

    FileVersion version() const {
        struct stat status {};
        if (::fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
            throw Error(S_ISDIR(status.st_mode) ? "it is a folder, not a file" : "it is not a regular file");
        }
        return {status.st_ino, static_cast<std::uint64_t>(status.st_size), status.st_mtim.tv_sec,
                status.st_mtim.tv_nsec};
    }

    /// False if the file ends first.
    bool read(std::uint64_t offset, std::span<std::byte> out) const {
        while (!out.empty()) {
            const ssize_t count = ::pread(descriptor_, out.data(), out.size(), static_cast<off_t>(offset));
            if (count == 0) {
                return false;
            }
            if (count > 0) {
                out = out.subspan(count);
                offset += count;
            } else if (errno != EINTR) {
                throw Error(std::generic_category().message(errno));
            }
        }
        return true;
    }

private:
    int descriptor_;
};

bool isWithin(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

/// Holds no descriptor between reads: a model can have a side file for each of thousands of tensors.
class FileSource : public Source {
public:
    explicit FileSource(const fs::path& path)
        : version_(OpenFile(path).version()),
          path_(fs::absolute(path)),
          givenFolder_(path.parent_path()),
          name_(path.filename().string()) {}

    const std::string& name() const override { return name_; }
    std::uint64_t size() const override { return version_.size; }

    void read(std::uint64_t offset, std::span<std::byte> out) const override {
        if (offset > size() || out.size() > size() - offset) {
            throw FormatError(offset, "the file ends too early");
        }
        const OpenFile file(path_);
        if (!file.read(offset, out) || file.version() != version_) {
            throw Error(fmt::format("'{}' has changed on disk since it was opened", name_));
        }
    }

    SourcePtr openSideFile(std::string_view relativePath) const override {
        const std::scoped_lock lock(mutex_);
        SourcePtr& side = sideFiles_[std::string(relativePath)];
        if (!side) {
            const fs::path path = confined(relativePath);
            try {
                side = std::make_shared<FileSource>(path);
            } catch (const Error& error) {
                throw SideFileError(SideFileError::Missing,
                                    fmt::format("the data file '{}' cannot be read: {}", relativePath, error.what()));
            }
        }
        return side;
    }

    std::vector<std::string> sideFilePaths() const override {
        const std::scoped_lock lock(mutex_);
        return {askedFor_.begin(), askedFor_.end()};
    }

private:
    fs::path confined(std::string_view relativePath) const {
        const auto outside = [&] {
            return SideFileError(
                SideFileError::OutsideFolder,
                fmt::format("the data file '{}' is not read, since it lies outside the model's folder", relativePath));
        };
        const fs::path relative = fs::path(relativePath).lexically_normal();
        if (relative.is_absolute() || (!relative.empty() && *relative.begin() == "..") ||
            relativePath.find('\0') != std::string_view::npos) {
            throw outside();
        }
        if (relative != name_) {
            askedFor_.insert(givenFolder_ / relative);
        }
        std::error_code error;
        fs::path named = path_.parent_path() / relative;
        const fs::path real = fs::canonical(named, error);
        if (error) {
            throw SideFileError(SideFileError::Missing,
                                fmt::format("the data file '{}' is missing; put it beside the model", relativePath));
        }
        // In a download cache the model and its side files are all links into one other folder.
        for (const fs::path& folder :
             {fs::canonical(path_.parent_path(), error), fs::canonical(path_, error).parent_path()}) {
            if (!folder.empty() && isWithin(real, folder)) {
                return named;
            }
        }
        throw outside();
    }

    FileVersion version_;
    fs::path path_;
    fs::path givenFolder_;
    std::string name_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, SourcePtr> sideFiles_;
    mutable std::set<std::string> askedFor_;
};

}  // namespace

SourcePtr openFile(const std::string& path) {
    return std::make_shared<FileSource>(path);
}

}  // namespace netloupe
