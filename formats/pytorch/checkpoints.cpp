#include "formats/pytorch/checkpoints.h"

#include "formats/building/data_problems.h"
#include "formats/pickle/checkpoint.h"
#include "formats/pickle/unpickler.h"
#include "formats/pytorch/legacy_file.h"
#include "formats/pytorch/tensor_objects.h"

namespace netloupe::pytorch {
namespace {

Storages storagesIn(const Records& records, const std::string& folder) {
    Storages storages(records.isBigEndian());
    for (const std::string& name : records.namesStartingWith(folder)) {
        storages.add(name.substr(folder.size()), records.open(name));
    }
    return storages;
}

void addWeightsOf(Model& model, const pickle::Pickle& pickle, Storages storages, const Progress& progress) {
    pickle::CheckpointReader checkpoint(model, progress);
    TensorObjects(storages, progress).addTo(checkpoint, pickle);
}

Model readLegacyCheckpoint(const ByteRange& file, const Progress& progress) {
    const LegacyFile legacy = readLegacyFile(file, progress);
    Model model{.formatVersion = "legacy checkpoint"};
    DataProblems(model.warnings).checkLength(file, legacy.neededBytes);
    Storages storages(false);
    for (const auto& [key, bytes] : legacy.storages) {
        storages.add(key, bytes);
    }
    addWeightsOf(model, legacy.content, std::move(storages), progress);
    return model;
}

}  // namespace

Model readCheckpoint(const Records& records, const Progress& progress) {
    if (!records.contains("data.pkl")) {
        throw FormatError("the archive has no data.pkl");
    }
    Model model;
    addWeightsOf(model, pickle::unpickle(records.open("data.pkl"), progress), storagesIn(records, "data/"), progress);
    model.formatVersion = records.contains("constants.pkl") ? "TorchScript" : "checkpoint";
    if (records.contains("constants.pkl")) {
        // A frozen module keeps its weights here, and its code calls them so.
        Storages constants = storagesIn(records, "constants/");
        TensorObjects objects(constants, progress);
        const pickle::Pickle listed = pickle::unpickle(records.open("constants.pkl"), progress);
        DataProblems problems(model.warnings);
        for (std::size_t i = 0; i < listed.root->items.size(); ++i) {
            std::optional<pickle::Reading> reading = objects.read(listed.root->item(i));
            if (reading && reading->value) {
                reading->value->name = "CONSTANTS.c" + std::to_string(i);
                const ValueId id = model[mainGraph].add(std::move(*reading->value));
                problems.check(model[mainGraph][id], Place::of(mainGraph, id));
            }
        }
    }
    return model;
}

Model readCheckpointFile(const ByteRange& file, const Progress& progress) {
    const Probe probe(file, progress);
    return isLegacyFile(probe.head(32)) ? readLegacyCheckpoint(file, progress)
                                        : readCheckpoint(Records(probe), progress);
}

Model readPlainPickle(const ByteRange& file, const Progress& progress) {
    const pickle::Pickle pickle = pickle::unpickle(file, progress);
    Model model;
    addWeightsOf(model, pickle, Storages(false), progress);
    pickle::requireTensors(model, pickle);
    return model;
}

}  // namespace netloupe::pytorch
