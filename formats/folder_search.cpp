#include "formats/folder_search.h"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "core/platform/folder_listing.h"
#include "core/platform/path_text.h"
#include "core/text/display_text.h"
#include "formats/claim.h"
#include "formats/containers/folder.h"

namespace netloupe {
namespace {

namespace fs = std::filesystem;

class FolderSearch {
public:
    explicit FolderSearch(const Progress& progress) : progress_(progress) {}

    FolderContent searchAll(const fs::path& top, const Format* preferred) && {
        for (waiting_.push_back(top); !waiting_.empty() && entriesLeft_ > 0; waiting_.pop_front()) {
            visit(waiting_.front());
        }
        dropParts(found_);
        keepBest(preferred);
        FolderContent content{.isComplete = isComplete_ && waiting_.empty()};
        std::ranges::transform(found_, std::back_inserter(content.models), &ModelFile::path);
        return content;
    }

    std::vector<ModelFile> searchOne(const fs::path& folder) && {
        examineEntriesOf(folder);
        return std::move(found_);
    }

private:
    void keepBest(const Format* preferred) {
        if (preferred != nullptr && std::ranges::count(found_, preferred, &ModelFile::format) > 0) {
            std::erase_if(found_, [&](const ModelFile& file) { return file.format != preferred; });
        }
        ModelRank needed = ModelRank::TensorsOnly;
        for (const ModelFile& file : found_) {
            needed = std::max(needed, file.rank);
        }
        std::erase_if(found_, [&](const ModelFile& file) { return file.rank < needed; });
    }

    void visit(const fs::path& folder) {
        if (const Format* format = surestClaim(Probe(std::make_shared<Folder>(folder))).format) {
            found_.push_back({platform::textOf(folder), format});
            return;
        }
        examineEntriesOf(folder);
    }

    void examineEntriesOf(const fs::path& folder) {
        progress_.throwIfCancelled();
        const platform::FolderListing listing = platform::listFolder(folder, entriesLeft_);
        entriesLeft_ -= listing.entries.size();
        isComplete_ = isComplete_ && !listing.isCut && !listing.error;
        for (const platform::FolderEntry& entry : listing.entries) {
            if (entry.kind == platform::FileKind::Folder) {
                const bool isHidden = entry.path.filename().string().starts_with('.');
                if (!isHidden && !entry.isLink) {
                    waiting_.push_back(entry.path);
                }
            } else if (std::optional<ModelFile> file = modelFileAt(entry.path, progress_)) {
                found_.push_back(std::move(*file));
            }
        }
    }

    const Progress& progress_;
    std::size_t entriesLeft_ = 20'000;
    std::deque<fs::path> waiting_;
    std::vector<ModelFile> found_;
    bool isComplete_ = true;
};

}  // namespace

FolderContent searchFolder(const fs::path& folder, const Progress& progress, const Format* preferred) {
    return FolderSearch(progress).searchAll(folder, preferred);
}

std::string describeFolder(const std::filesystem::path& folder, const FolderContent& content) {
    const std::string gap = content.isComplete ? "" : " (not all of it could be searched)";
    std::vector<std::string> names;
    for (const std::filesystem::path model : content.models) {
        names.push_back(platform::textOf(model.lexically_relative(folder)));
    }
    if (!names.empty()) {
        return fmt::format("this is a folder{}; choose a model in it: {}", gap, listedNames(names));
    }

    return fmt::format("this is a folder{}, and no model was found in or below it", gap);
}

std::vector<ModelFile> modelFilesIn(const fs::path& folder, const Progress& progress) {
    return FolderSearch(progress).searchOne(folder);
}

std::optional<std::filesystem::path> modelFolderAround(const std::filesystem::path& file) {
    constexpr int mostLevels = 4;
    std::filesystem::path folder = file.parent_path();
    for (int level = 0; level < mostLevels && folder.has_filename(); ++level, folder = folder.parent_path()) {
        const Format* format = surestClaim(Probe(std::make_shared<Folder>(folder))).format;
        if (format != nullptr && format->ownsFile != nullptr &&
            format->ownsFile(file.lexically_relative(folder).generic_string())) {
            return folder;
        }
    }
    return std::nullopt;
}

}  // namespace netloupe
