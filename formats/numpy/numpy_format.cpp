#include <fmt/format.h>

#include "core/text/display_text.h"
#include "formats/containers/zip.h"
#include "formats/format.h"
#include "formats/numpy/array_file.h"
#include "formats/numpy/npy_writer.h"
#include "formats/numpy/npz_writer.h"
#include "formats/pickle/arrays.h"
#include "formats/pickle/checkpoint.h"
#include "formats/pickle/unpickler.h"
#include "formats/weights/weight_files.h"

namespace netloupe::numpy {
namespace {

void addArray(Model& model, ArrayFile array, std::string name, DataProblems& problems) {
    // That records have no elements of their own is nothing to warn of.
    std::vector<Warning> unsaid;
    DataProblems quiet(unsaid);
    array.tensor.name = std::move(name);
    Value& value = addWeight(model, std::move(array.tensor), array.fields.empty() ? problems : quiet);
    if (!array.fields.empty()) {
        value.details.edit().metadata = std::move(array.fields);
    }
}

Model readArchive(const Container& archive, const Progress& progress) {
    Model model{.formatVersion = "archive"};
    model.graphs.resize(1);
    DataProblems problems(model.warnings);
    for (const std::string& name : archive.names()) {
        progress.throwIfCancelled();
        try {
            const std::string key = name.ends_with(".npy") ? name.substr(0, name.size() - 4) : name;
            addArray(model, readArrayFile(archive.open(name)), key, problems);
        } catch (const FormatError& error) {
            model.warnings.push_back(
                {"unread-bytes",
                 fmt::format("'{}' in the archive cannot be read: {}", shortened(name, 80), error.what()),
                 {}});
        }
    }
    return model;
}

/// People save a dictionary of weights as an array of one object. Nothing if it holds no array.
std::optional<Model> readObjects(const ByteRange& data, const Progress& progress) {
    const pickle::Pickle pickle = pickle::unpickle(data, progress);
    const pickle::Object& items = pickle.root->stateOrNone().item(4);
    Model model{.formatVersion = "pickled objects"};
    pickle::readCheckpoint(model, items.items.size() == 1 ? items.item(0) : items, pickle::numpyValueOf, progress);
    return model[mainGraph].values.empty() ? std::nullopt : std::optional(std::move(model));
}

Match match(const Probe& probe) {
    return probe.head(arrayMark.size()) == arrayMark || firstNameInZip(probe.head()).ends_with(".npy")
               ? Match::Signature
               : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    if (probe.head(2) == "PK") {
        return readArchive(probe.entries(), progress);
    }
    ArrayFile array = readArrayFile(probe.file());
    if (std::optional<Model> objects =
            array.tensor.dtype.name() == "object" ? readObjects(array.data, progress) : std::nullopt) {
        return std::move(*objects);
    }
    Model model{.formatVersion = "version " + array.version};
    model.graphs.resize(1);
    DataProblems problems(model.warnings);
    problems.checkLength(array.data, array.neededBytes);
    // A name from the file's would make any two arrays differ by it.
    addArray(model, std::move(array), "array", problems);
    return model;
}

bool isTensorsOnly(const Probe& /*probe*/) {
    return true;
}

constexpr TensorWriter writer{{"NumPy array", ".npy"}, {"NumPy archive", ".npz"}, writeNpy, writeNpz};

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .isTensorsOnly = isTensorsOnly, .tensorWriter = &writer};
}

}  // namespace netloupe::numpy
