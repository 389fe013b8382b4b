#include "core/model/file_source.h"

#include <filesystem>
#include <system_error>

#include <fmt/format.h>

#include "core/model/kept_file.h"
#include "core/model/side_files.h"
#include "core/platform/file.h"
#include "core/platform/folder_listing.h"
#include "core/platform/paths.h"

namespace netloupe {
namespace {

namespace fs = std::filesystem;

Error errorFor(const std::system_error& failure) {
    const bool isForbidden = failure.code() == std::errc::permission_denied;
    return Error(failure.code().message() + (isForbidden ? "; ask its owner for the right to read it" : ""));
}

platform::FileVersion versionOf(const KeptFile& file) {
    try {
        const platform::FileStatus status = file.open()->status();
        if (status.kind != platform::FileKind::Regular) {
            throw Error(status.kind == platform::FileKind::Folder ? "it is a folder, not a file"
                                                                  : "it is not a regular file");
        }
        return status.version;
    } catch (const std::system_error& failure) {
        throw errorFor(failure);
    }
}

class FileSource : public Source {
public:
    explicit FileSource(const fs::path& path)
        : file_(path.empty() ? path : platform::absolutePath(path)),
          version_(versionOf(file_)),
          name_(path.filename().string()),
          sideFiles_(path.parent_path(), file_.path()) {}

    const std::string& name() const override { return name_; }
    std::uint64_t size() const override { return version_.size; }

    void read(std::uint64_t offset, std::span<std::byte> out) const override {
        if (offset > size() || out.size() > size() - offset) {
            throw FormatError(offset, "the file ends too early");
        }
        try {
            const std::shared_ptr<const platform::File> file = file_.open();
            if (!file->read(offset, out) || file->status().version != version_) {
                throw Error(fmt::format("'{}' has changed on disk since it was opened", name_));
            }
        } catch (const std::system_error& failure) {
            throw errorFor(failure);
        }
    }

    SourcePtr openSideFile(std::string_view relativePath) const override { return sideFiles_.open(relativePath); }
    std::vector<std::string> sideFilePaths() const override { return sideFiles_.paths(); }
    std::vector<std::string> neighbourNames() const override {
        constexpr std::size_t mostEntries = 20'000;
        std::vector<std::string> names;
        for (const platform::FolderEntry& entry :
             platform::listFolder(file_.path().parent_path() / ".", mostEntries).entries) {
            names.push_back(entry.path.filename().string());
        }
        return names;
    }

private:
    KeptFile file_;
    platform::FileVersion version_;
    std::string name_;
    SideFiles sideFiles_;
};

}  // namespace

SourcePtr openFile(const std::string& path) {
    requireWorkingFolder(path);
    return std::make_shared<FileSource>(path);
}

void requireWorkingFolder(const std::string& path) {
    if (platform::startsInDeletedFolder(path)) {
        throw Error("the working directory has been deleted; change to another, or give an absolute path");
    }
}

}  // namespace netloupe
