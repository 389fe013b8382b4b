#include "formats/folder_search.h"

#include <algorithm>
#include <deque>

#include "formats/claim.h"
#include "formats/containers/folder.h"
#include "formats/foreign_formats.h"

namespace netloupe {
namespace {

namespace fs = std::filesystem;

class FolderSearch {
public:
    explicit FolderSearch(const Progress& progress) : progress_(progress) {}

    FolderContent searchAll(const fs::path& top) && {
        for (waiting_.push_back(top); !waiting_.empty() && entriesLeft_ > 0; waiting_.pop_front()) {
            visit(waiting_.front());
        }
        dropParts(found_);
        // The protobuf files of an unsupported format can pass for bare tensors.
        if (hasMetForeignFormat_ || !std::ranges::all_of(found_, &ModelFile::isBareData)) {
            std::erase_if(found_, [](const ModelFile& file) { return file.isBareData; });
        }
        FolderContent content{.isComplete = isComplete_ && waiting_.empty()};
        std::ranges::transform(found_, std::back_inserter(content.models), &ModelFile::path);
        return content;
    }

    std::vector<ModelFile> searchOne(const fs::path& folder) && {
        examineEntriesOf(folder);
        return std::move(found_);
    }

private:
    void visit(const fs::path& folder) {
        if (surestClaim(Probe(std::make_shared<Folder>(folder))).format != nullptr) {
            found_.push_back({folder});
            return;
        }
        hasMetForeignFormat_ = hasMetForeignFormat_ || foreignFormatOfFolder(folder);
        examineEntriesOf(folder);
    }

    void examineEntriesOf(const fs::path& folder) {
        for (const fs::directory_entry& entry : entriesOf(folder)) {
            if (std::error_code error; entry.is_directory(error)) {
                const bool isHidden = entry.path().filename().string().starts_with('.');
                if (!isHidden && !entry.is_symlink(error)) {
                    waiting_.push_back(entry.path());
                }
            } else if (std::optional<ModelFile> file = modelFileAt(entry.path(), progress_)) {
                found_.push_back(std::move(*file));
            }
        }
    }

    std::vector<fs::directory_entry> entriesOf(const fs::path& folder) {
        progress_.throwIfCancelled();
        std::vector<fs::directory_entry> entries;
        std::error_code error;
        fs::directory_iterator entry(folder, error);
        for (; !error && entry != fs::directory_iterator() && entriesLeft_ > 0; entry.increment(error)) {
            entries.push_back(*entry);
            --entriesLeft_;
        }
        isComplete_ = isComplete_ && !error && entry == fs::directory_iterator();
        std::ranges::sort(entries);
        return entries;
    }

    const Progress& progress_;
    std::size_t entriesLeft_ = 20'000;
    std::deque<fs::path> waiting_;
    std::vector<ModelFile> found_;
    bool isComplete_ = true;
    bool hasMetForeignFormat_ = false;
};

}  // namespace

FolderContent searchFolder(const fs::path& folder, const Progress& progress) {
    return FolderSearch(progress).searchAll(folder);
}

std::vector<ModelFile> modelFilesIn(const fs::path& folder, const Progress& progress) {
    return FolderSearch(progress).searchOne(folder);
}

}  // namespace netloupe
