#include "core/model/kept_file.h"

#include <algorithm>
#include <mutex>
#include <vector>

namespace netloupe {
namespace {

struct OpenFile {
    const KeptFile* owner = nullptr;
    std::shared_ptr<const platform::File> file;
};

struct OpenFiles {
    std::mutex mutex;
    /// The one that was used last comes first.
    std::vector<OpenFile> files;
};

OpenFiles& openFiles() {
    // It is never destroyed, since a model in a static variable may outlive it.
    static auto* const all = new OpenFiles;
    return *all;
}

}  // namespace

KeptFile::~KeptFile() {
    const std::scoped_lock lock(openFiles().mutex);
    std::erase_if(openFiles().files, [&](const OpenFile& entry) { return entry.owner == this; });
}

std::shared_ptr<const platform::File> KeptFile::open() const {
    std::vector<OpenFile>& files = openFiles().files;
    std::unique_lock lock(openFiles().mutex);
    if (const auto found = std::ranges::find(files, this, &OpenFile::owner); found != files.end()) {
        std::rotate(files.begin(), found, found + 1);
        return files.front().file;
    }
    // A slow drive must not hold up the readers of other files.
    lock.unlock();
    auto file = std::make_shared<const platform::File>(platform::File::openToRead(path_));
    lock.lock();
    files.insert(files.begin(), {this, file});
    files.resize(std::min(files.size(), mostKept));
    return file;
}

}  // namespace netloupe
