#include "core/model/file_source.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <system_error>

#include <fmt/core.h>

#include "core/platform/file.h"

namespace netloupe {
namespace {

namespace fs = std::filesystem;

Error errorFor(const std::system_error& failure) {
    const bool isForbidden = failure.code() == std::errc::permission_denied;
    return Error(failure.code().message() + (isForbidden ? "; ask its owner for the right to read it" : ""));
}

platform::FileVersion versionOf(const fs::path& path) {
    try {
        const platform::FileStatus status = platform::File::openToRead(path).status();
        if (status.kind != platform::FileKind::Regular) {
            throw Error(status.kind == platform::FileKind::Folder ? "it is a folder, not a file"
                                                                  : "it is not a regular file");
        }
        return status.version;
    } catch (const std::system_error& failure) {
        throw errorFor(failure);
    }
}

bool isWithin(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

/// Holds no descriptor between reads: a model can have a side file for each of thousands of tensors.
class FileSource : public Source {
public:
    explicit FileSource(const fs::path& path)
        : version_(versionOf(path)),
          path_(fs::absolute(path)),
          givenFolder_(path.parent_path()),
          name_(path.filename().string()) {}

    const std::string& name() const override { return name_; }
    std::uint64_t size() const override { return version_.size; }

    void read(std::uint64_t offset, std::span<std::byte> out) const override {
        if (offset > size() || out.size() > size() - offset) {
            throw FormatError(offset, "the file ends too early");
        }
        try {
            const platform::File file = platform::File::openToRead(path_);
            if (!file.read(offset, out) || file.status().version != version_) {
                throw Error(fmt::format("'{}' has changed on disk since it was opened", name_));
            }
        } catch (const std::system_error& failure) {
            throw errorFor(failure);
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

    platform::FileVersion version_;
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
