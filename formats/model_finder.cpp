#include "formats/model_finder.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "core/model/file_source.h"
#include "core/text/plain_text.h"
#include "formats/detection.h"
#include "formats/loader.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

namespace fs = std::filesystem;

bool hasModelExtension(const fs::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    return std::ranges::any_of(allFormats(), [&](const Format& format) {
        return std::ranges::count(split(format.extensions, ' '), extension) > 0;
    });
}

bool isRecognised(const std::string& path) {
    try {
        return formatOf(ByteRange(openFile(path))) != nullptr;
    } catch (const Error&) {
        return false;
    }
}

/// An index or a first part, which opens the other parts with it.
bool leadsParts(const std::string& path) {
    return path.ends_with(".index.json") || (path.ends_with(".gguf") && path.find("-00001-of-") != std::string::npos);
}

void dropParts(std::set<std::string>& files, const Progress& progress) {
    for (const std::string& file : std::set(files)) {
        if (!leadsParts(file) || !isRecognised(file)) {
            continue;
        }
        if (const LoadResult model = loadModel(file, {.progress = {progress.stop, {}}})) {
            std::ranges::for_each((*model)->sideFiles, [&](const std::string& part) { files.erase(part); });
        }
    }
}

class OwnerFinder {
public:
    explicit OwnerFinder(const Progress& progress) : progress_(progress) {}

    std::string ownerOrSelf(const fs::path& path) {
        const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
        for (const std::string& candidate :
             searched_.insert(folder).second ? modelsIn(folder, progress_) : std::vector<std::string>()) {
            if (const LoadResult model = loadModel(candidate, {.progress = {progress_.stop, {}}})) {
                std::ranges::for_each((*model)->sideFiles, [&](const fs::path& side) {
                    owners_.emplace(side.lexically_normal(), candidate);
                });
            }
        }
        const auto found = owners_.find(path.lexically_normal());
        return found != owners_.end() ? found->second : path.string();
    }

private:
    const Progress& progress_;
    std::set<fs::path> searched_;
    std::map<fs::path, std::string> owners_;
};

}  // namespace

std::vector<std::string> modelsIn(const std::string& folder, const Progress& progress) {
    constexpr std::size_t mostModels = 32;
    std::set<std::string> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (hasModelExtension(entry->path())) {
            files.insert(entry->path());
        }
    }
    dropParts(files, progress);
    std::vector<std::string> models;
    for (const std::string& file : files) {
        progress.throwIfCancelled();
        if (models.size() < mostModels && isRecognised(file)) {
            models.push_back(file);
        }
    }
    return models;
}

std::vector<std::string> findModels(const std::vector<std::string>& paths, const Progress& progress) {
    std::vector<std::string> models;
    std::set<fs::path> seen;
    OwnerFinder finder(progress);
    std::set<std::string> wholes(paths.begin(), paths.end());
    if (paths.size() > 1) {
        dropParts(wholes, progress);
    }
    for (const std::string& path : paths) {
        if (!wholes.contains(path)) {
            continue;
        }
        std::error_code error;
        std::vector<std::string> found =
            fs::is_directory(path, error)
                ? modelsIn(path, progress)
                : std::vector{hasModelExtension(path) && isRecognised(path) ? path : finder.ownerOrSelf(path)};
        for (const std::string& model : found.empty() ? std::vector{path} : found) {
            if (seen.insert(fs::path(model).lexically_normal()).second) {
                models.push_back(model);
            }
        }
    }
    return models;
}

}  // namespace netloupe
