#include "core/model/kept_file.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "core/platform/system.h"

namespace netloupe {
namespace {

struct OpenFile {
    const KeptFile* owner = nullptr;
    std::shared_ptr<const platform::File> file;
    bool isInUse = true;
};

struct OpenFiles {
    std::mutex mutex;
    /// The one that was used last comes first.
    std::vector<OpenFile> files;
    bool isWatched = false;
};

OpenFiles& openFiles() {
    // It is never destroyed, since a model in a static variable may outlive it.
    static auto* const all = new OpenFiles;
    return *all;
}

/// Windows lets no program replace a file that another has open, so there a file is kept only while it is being read.
void closeIdleFiles() {
    constexpr std::chrono::milliseconds interval(100);
    for (bool goesOn = true; goesOn;) {
        std::this_thread::sleep_for(interval);
        const std::scoped_lock lock(openFiles().mutex);
        std::erase_if(openFiles().files, [](const OpenFile& entry) { return !entry.isInUse; });
        std::ranges::for_each(openFiles().files, [](OpenFile& entry) { entry.isInUse = false; });
        goesOn = openFiles().isWatched = !openFiles().files.empty();
    }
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
        found->isInUse = true;
        std::rotate(files.begin(), found, found + 1);
        return files.front().file;
    }
    // A slow drive must not hold up the readers of other files.
    lock.unlock();
    auto file = std::make_shared<const platform::File>(platform::File::openToRead(path_));
    lock.lock();
    files.insert(files.begin(), {this, file});
    files.resize(std::min(files.size(), mostKept));
    if (platform::isWindows && !std::exchange(openFiles().isWatched, true)) {
        std::thread(closeIdleFiles).detach();
    }
    return file;
}

}  // namespace netloupe
