#include "formats/pytorch/checkpoints.h"

#include "formats/building/data_problems.h"
#include "formats/pickle/checkpoint.h"
#include "formats/pickle/unpickler.h"
#include "formats/pytorch/legacy_file.h"
#include "formats/pytorch/tensor_objects.h"
#include "formats/pytorch/torchscript.h"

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

/// A tracer may keep the inputs that it was given.
std::vector<ValueType> tracedInputsIn(const Records& records, const Progress& progress) {
    std::vector<ValueType> types;
    if (records.contains("traced_inputs.pkl")) {
        Storages storages = storagesIn(records, "traced_inputs/");
        TensorObjects objects(storages, progress);
        const pickle::Pickle saved = pickle::unpickle(records.open("traced_inputs.pkl"), progress);
        const pickle::Object& inputs = saved.root->kind == pickle::Object::Call ? saved.root->argument(0) : *saved.root;
        const pickle::Object& ofForward = inputs.kind == pickle::Object::Dict ? inputs.member("forward") : inputs;
        for (const pickle::Object* input :
             (ofForward.kind == pickle::Object::Call ? ofForward.argument(0) : ofForward).items) {
            const std::optional<pickle::Reading> reading = objects.read(*input);
            types.push_back(reading && reading->value ? *reading->value->type : ValueType());
        }
    }
    return types;
}

Model readScriptArchive(const Records& records, const Progress& progress) {
    Model model{.formatVersion = "TorchScript"};
    const pickle::Pickle module = pickle::unpickle(records.open("data.pkl"), progress);
    Storages storages = storagesIn(records, "data/");
    pickle::CheckpointReader checkpoint(model, progress);
    TensorObjects(storages, progress).addTo(checkpoint, module);

    // A frozen module keeps its weights here, and its code calls them so.
    const pickle::Pickle constants = pickle::unpickle(records.open("constants.pkl"), progress);
    Storages constantStorages = storagesIn(records, "constants/");
    TensorObjects objects(constantStorages, progress);
    for (std::size_t index = 0; index < constants.root->items.size(); ++index) {
        pickle::Pickle one;
        one.root = constants.root->items[index];
        objects.addTo(checkpoint, one, "CONSTANTS.c" + std::to_string(index));
    }
    const auto& weights = checkpoint.valuesOfObjects();
    const auto weightOf = [&](const pickle::Object& object) {
        const auto found = weights.find(&object);
        return found != weights.end() ? std::optional(model[mainGraph][found->second]) : std::nullopt;
    };
    addScriptGraphs(model, records, {*module.root, *constants.root, weightOf}, tracedInputsIn(records, progress),
                    progress);
    return model;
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
    if (records.contains("constants.pkl")) {
        return readScriptArchive(records, progress);
    }
    Model model{.formatVersion = "checkpoint"};
    addWeightsOf(model, pickle::unpickle(records.open("data.pkl"), progress), storagesIn(records, "data/"), progress);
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
