#include "formats/pytorch/checkpoints.h"

#include "formats/binary/paged_bytes.h"
#include "formats/building/data_problems.h"
#include "formats/pickle/checkpoint.h"
#include "formats/pickle/unpickler.h"
#include "formats/pytorch/tensors.h"

namespace netloupe::pytorch {
namespace {

void addWeightsOf(Model& model, const pickle::Object& root, Storages& storages, const Progress& progress) {
    pickle::readCheckpoint(
        model, root, [&](const pickle::Object& object) { return storages.valueOf(object); }, progress);
}

Storages storagesIn(const Records& records, const std::string& folder) {
    Storages storages(records.isBigEndian());
    for (const std::string& name : records.namesStartingWith(folder)) {
        storages.add(name.substr(folder.size()), records.open(name));
    }
    return storages;
}

/// Five pickles, of which the last lists the storages. Those follow, each after its number of elements.
Model readLegacyCheckpoint(const ByteRange& file, const Progress& progress) {
    std::vector<pickle::Pickle> pickles;
    pickles.reserve(5);
    std::uint64_t at = 0;
    while (pickles.size() < 5) {
        at += pickles.emplace_back(pickle::unpickle(file.from(at), progress)).size;
    }
    std::map<std::string_view, std::size_t> widths;
    for (const pickle::Object& object : pickles[3].objects) {
        if (object.kind == pickle::Object::Persistent) {
            const pickle::Object& id = object.item(0);
            widths.emplace(id.item(2).text, widthOf(dtypeCalled(id.item(1).shortClassName()).element));
        }
    }
    Model model;
    model.formatVersion = "legacy checkpoint";
    Storages storages(false);
    PagedBytes bytes(file);
    for (const pickle::Object* key : pickles[4].root->items) {
        const std::uint64_t count = file.contains(at, 8) ? bytes.scalar<std::uint64_t>(at, "the size of a storage") : 0;
        const std::uint64_t size = std::min(count, maxElementCount) * widths[key->text];
        if (!file.contains(at, 8 + size)) {
            DataProblems(model.warnings).checkLength(file, at + 8 + size);
            break;
        }
        storages.add(key->text, file.slice(at + 8, size));
        at += 8 + size;
    }
    addWeightsOf(model, *pickles[3].root, storages, progress);
    return model;
}

}  // namespace

bool isLegacyCheckpoint(const Probe& probe) {
    const std::string_view head = probe.head(32);
    return head.starts_with('\x80') &&
           head.find("\x8A\x0A\x6C\xFC\x9C\x46\xF9\x20\x6A\xA8\x50\x19") != std::string::npos;
}

Model readCheckpoint(const Records& records, const Progress& progress) {
    if (!records.contains("data.pkl")) {
        throw FormatError("the archive has no data.pkl");
    }
    Model model;
    Storages storages = storagesIn(records, "data/");
    addWeightsOf(model, *pickle::unpickle(records.open("data.pkl"), progress).root, storages, progress);
    model.formatVersion = records.contains("constants.pkl") ? "TorchScript" : "checkpoint";
    if (records.contains("constants.pkl")) {
        // A frozen module keeps its weights here, and its code calls them so.
        Storages constants = storagesIn(records, "constants/");
        const pickle::Pickle listed = pickle::unpickle(records.open("constants.pkl"), progress);
        DataProblems problems(model.warnings);
        for (std::size_t i = 0; i < listed.root->items.size(); ++i) {
            if (std::optional<Value> value = constants.valueOf(listed.root->item(i))) {
                value->name = "CONSTANTS.c" + std::to_string(i);
                const ValueId id = model[mainGraph].add(std::move(*value));
                problems.check(model[mainGraph][id], Place::of(mainGraph, id));
            }
        }
    }
    return model;
}

Model readCheckpointFile(const ByteRange& file, const Progress& progress) {
    const Probe probe(file, progress);
    return isLegacyCheckpoint(probe) ? readLegacyCheckpoint(file, progress) : readCheckpoint(Records(probe), progress);
}

}  // namespace netloupe::pytorch
