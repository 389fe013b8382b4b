#include "formats/recordings/saved_arrays.h"

#include "core/platform/path_text.h"
#include "core/platform/paths.h"
#include "core/text/plain_text.h"
#include "formats/containers/folder.h"
#include "formats/loader.h"

namespace netloupe {
namespace {

constexpr std::string_view arrayEnding = ".npy";

std::vector<NamedTensor> arraysInFile(const std::string& path, SavedArrays& saved, const Progress& progress) {
    const LoadResult loaded = loadModel(path, {.progress = {progress.stop, {}}});
    if (!loaded) {
        throw Error(loaded.error().explanation());
    }
    const Graph& graph = (**loaded)[mainGraph];
    if (!graph.nodes.empty()) {
        throw Error("it is a model, and not a file of recorded values");
    }
    std::vector<NamedTensor> arrays;
    for (const Value& value : graph.values) {
        if (value.tensor) {
            arrays.push_back({value.name, value.tensor});
        }
    }
    for (const Warning& warning : (*loaded)->warnings) {
        if (warning.code == "unread-bytes") {
            saved.problems.push_back(warning.message);
        }
    }
    return arrays;
}

/// A folder can hold more files than a process may have open, so each is opened again when it is read.
TensorPtr reopenedOnDemand(const Tensor& described, const std::string& path) {
    auto tensor = std::make_shared<Tensor>(described);
    if (described.state != DataState::Present) {
        tensor->data = {};
        return tensor;
    }
    tensor->setData([path, type = described.type()](const std::stop_token& stop) {
        SavedArrays unused;
        const std::vector<NamedTensor> arrays = arraysInFile(path, unused, {stop, {}});
        if (arrays.size() != 1 || arrays[0].tensor->type() != type) {
            throw Error("its file has changed");
        }
        return arrays[0].tensor->open(stop);
    });
    return tensor;
}

void addArrayFile(SavedArrays& saved, const std::string& path, std::string name, const Progress& progress) {
    const std::vector<NamedTensor> arrays = arraysInFile(path, saved, progress);
    if (arrays.size() != 1) {
        throw Error("it does not hold one array");
    }
    name.resize(name.size() - arrayEnding.size());
    saved.arrays.push_back({std::move(name), reopenedOnDemand(*arrays[0].tensor, path)});
}

}  // namespace

SavedArrays readSavedArrays(const std::string& path, const Progress& progress) {
    SavedArrays saved;
    if (platform::isFolder(path)) {
        for (const std::string& name : Folder(path).names()) {
            try {
                if (lowerCase(name).ends_with(arrayEnding)) {
                    addArrayFile(saved, platform::textOf(std::filesystem::path(path) / name), name, progress);
                }
            } catch (const Error& error) {
                saved.problems.push_back(name + " (" + error.what() + ')');
            }
        }
    } else if (lowerCase(path).ends_with(arrayEnding)) {
        addArrayFile(saved, path, std::filesystem::path(path).filename().string(), progress);
    } else {
        saved.arrays = arraysInFile(path, saved, progress);
    }
    return saved;
}

}  // namespace netloupe
