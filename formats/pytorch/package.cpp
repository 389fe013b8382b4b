#include "formats/pytorch/package.h"

#include <algorithm>
#include <filesystem>

#include "formats/pytorch/tensor_objects.h"

namespace netloupe::pytorch {

namespace {

/// Their authors name them as they like.
std::vector<std::string> picklesIn(const Records& records) {
    std::vector<std::string> names = records.namesStartingWith("");
    std::erase_if(names, [&](const std::string& name) {
        const bool isScriptModule = name.starts_with(".data/ts_code/") && name.ends_with("/data.pkl");
        return (name.starts_with(".data/") && !isScriptModule) || !pickle::looksLikePickle(records.open(name));
    });
    return names;
}

/// "models.encoder" for "models/encoder.pkl".
std::string prefixFor(std::string_view name) {
    if (name.starts_with(".data/")) {
        name.remove_prefix(name.find('/') + 1);
    }
    std::string prefix = std::filesystem::path(name).replace_extension().string();
    std::ranges::replace(prefix, '/', '.');
    return prefix;
}

}  // namespace

bool holdsPackage(const Records& records) {
    return records.contains(".data/extern_modules");
}

Model readPackage(const Records& records, const Progress& progress) {
    Storages storages(records.isBigEndian());
    for (const std::string& record : records.namesStartingWith(".data/")) {
        if (const std::filesystem::path name = record; name.extension() == ".storage") {
            const ByteRange bytes = records.open(record);
            storages.add(name.stem().string(), bytes);
            // TorchScript modules call it so.
            storages.add(name.filename().string(), bytes);
        }
    }
    Model model{.formatVersion = "package"};
    pickle::CheckpointReader checkpoint(model, progress);
    const std::vector<std::string> names = picklesIn(records);
    for (const std::string& name : names) {
        TensorObjects(storages, progress)
            .addTo(checkpoint, pickle::unpickle(records.open(name), progress), names.size() > 1 ? prefixFor(name) : "");
    }
    return model;
}

}  // namespace netloupe::pytorch
