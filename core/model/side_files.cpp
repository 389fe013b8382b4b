#include "core/model/side_files.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/file_source.h"
#include "core/platform/path_text.h"
#include "core/platform/paths.h"
#include "core/platform/system.h"

namespace netloupe {
namespace {

namespace fs = std::filesystem;

bool isWithin(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

SideFileError outsideFolder(std::string_view relativePath) {
    return {SideFileError::OutsideFolder,
            fmt::format("the data file '{}' is not read, since it lies outside the model's folder", relativePath)};
}

}  // namespace

SideFiles::SideFiles(const fs::path& folder, fs::path modelFile)
    : givenFolder_(folder),
      folder_(platform::absolutePath(folder.empty() ? "." : folder)),
      modelFile_(std::move(modelFile)) {}

SourcePtr SideFiles::open(std::string_view relativePath) const {
    const std::scoped_lock lock(mutex_);
    SourcePtr& file = opened_[std::string(relativePath)];
    if (!file) {
        const fs::path path = confined(relativePath);
        try {
            file = openFile(platform::textOf(path));
        } catch (const Error& error) {
            throw SideFileError(SideFileError::Missing,
                                fmt::format("the data file '{}' cannot be read: {}", relativePath, error.what()));
        }
    }
    return file;
}

std::vector<std::string> SideFiles::paths() const {
    const std::scoped_lock lock(mutex_);
    return {askedFor_.begin(), askedFor_.end()};
}

std::uint64_t SideFiles::totalSize() const {
    const std::scoped_lock lock(mutex_);
    std::uint64_t total = 0;
    for (const auto& [name, file] : opened_) {
        total += file ? file->size() : 0;
    }
    return total;
}

fs::path SideFiles::confined(std::string_view relativePath) const {
    if (platform::isWindows && platform::isSpecialOnWindows(relativePath)) {
        throw outsideFolder(relativePath);
    }
    const fs::path relative = fs::path(relativePath).lexically_normal();
    const bool leadsUp = !relative.empty() && *relative.begin() == "..";
    if (relative.is_absolute() || leadsUp || relativePath.find('\0') != std::string_view::npos) {
        throw outsideFolder(relativePath);
    }
    if (relative != modelFile_.filename()) {
        askedFor_.insert(platform::textOf(givenFolder_ / relative));
    }
    fs::path named = folder_ / relative;
    const std::optional<fs::path> real = platform::realPath(named);
    if (!real) {
        throw SideFileError(SideFileError::Missing,
                            fmt::format("the data file '{}' is missing; put it beside the model", relativePath));
    }
    const fs::path realFolder = platform::realPath(folder_).value_or("");
    const fs::path realModelFolder = platform::realPath(modelFile_).value_or("").parent_path();
    for (const fs::path& folder : {realFolder, realModelFolder}) {
        if (!folder.empty() && isWithin(*real, folder)) {
            return named;
        }
    }
    throw outsideFolder(relativePath);
}

}  // namespace netloupe
