#include "formats/model_finder.h"

#include <map>
#include <set>

#include "core/platform/path_text.h"
#include "core/platform/paths.h"
#include "formats/folder_search.h"

namespace netloupe {
namespace {

namespace fs = std::filesystem;

class OwnerFinder {
public:
    explicit OwnerFinder(const Progress& progress) : progress_(progress) {}

    std::string ownerOrSelf(const fs::path& path) {
        const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
        if (searched_.insert(folder).second) {
            noteOwnersIn(folder);
        }
        const auto found = owners_.find(platform::normalText(path));
        return found != owners_.end() ? found->second : platform::textOf(path);
    }

private:
    void noteOwnersIn(const fs::path& folder) {
        for (const ModelFile& model : modelFilesIn(folder, progress_)) {
            for (const std::string& part : model.parts) {
                owners_.emplace(part, model.path);
            }
            for (const std::string& weights : weightFilesOf(model, progress_)) {
                owners_.emplace(weights, model.path);
            }
        }
    }

    const Progress& progress_;
    std::set<fs::path> searched_;
    std::map<std::string, std::string> owners_;
};

ModelFile resolvePath(const std::string& path, OwnerFinder& owners, const Progress& progress) {
    if (platform::isFolder(path)) {
        const FolderContent content = searchFolder(path, progress);
        return {content.soleModel().value_or(path)};
    }
    if (const std::optional<fs::path> folder = modelFolderAround(path)) {
        return {platform::textOf(*folder)};
    }
    if (std::optional<ModelFile> model = modelFileAt(path, progress)) {
        return std::move(*model);
    }
    return {owners.ownerOrSelf(path)};
}

}  // namespace

std::vector<std::string> findModels(const std::vector<std::string>& paths, const Progress& progress) {
    OwnerFinder owners(progress);
    std::vector<ModelFile> files;
    files.reserve(paths.size());
    for (const std::string& path : paths) {
        files.push_back(resolvePath(path, owners, progress));
    }
    dropParts(files);

    std::vector<std::string> models;
    std::set<std::string> seen;
    for (const ModelFile& file : files) {
        if (seen.insert(platform::normalText(file.path)).second) {
            models.push_back(file.path);
        }
    }
    return models;
}

}  // namespace netloupe
