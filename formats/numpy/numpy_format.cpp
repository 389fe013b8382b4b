#include <fmt/format.h>

#include "core/text/display_text.h"
#include "formats/containers/zip.h"
#include "formats/format.h"
#include "formats/numpy/array_file.h"
#include "formats/numpy/npy_writer.h"
#include "formats/numpy/npz_writer.h"
#include "formats/pickle/checkpoint.h"
#include "formats/pickle/unpickler.h"
#include "formats/weights/weight_files.h"

namespace netloupe::numpy {
namespace {

/// A name from the file's would make any two arrays differ by it.
constexpr const char* loneName = "array";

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
    pickle::CheckpointReader objects(model, progress);
    for (const std::string& name : archive.names()) {
        progress.throwIfCancelled();
        try {
            const std::string key = name.ends_with(".npy") ? name.substr(0, name.size() - 4) : name;
            ArrayFile array = readArrayFile(archive.open(name));
            if (array.isPickled) {
                objects.add(pickle::unpickle(array.data, progress), {}, key);
            } else {
                addArray(model, std::move(array), key, problems);
            }
        } catch (const FormatError& error) {
            model.warnings.push_back(
                {"unread-bytes",
                 fmt::format("'{}' in the archive cannot be read: {}", shortened(name, 80), error.what()),
                 {}});
        }
    }
    return model;
}

/// Strings, or the dictionary of weights that people save as an array of one object.
Model readObjects(const ArrayFile& array, const Progress& progress) {
    Model model{.formatVersion = "pickled objects"};
    pickle::CheckpointReader(model, progress).add(pickle::unpickle(array.data, progress));
    std::vector<Value>& values = model[mainGraph].values;
    if (values.size() == 1 && values[0].name.empty()) {
        values[0].name = loneName;
        model.formatVersion = "version " + array.version;
    }
    return model;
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
    if (array.isPickled) {
        return readObjects(array, progress);
    }
    Model model{.formatVersion = "version " + array.version};
    model.graphs.resize(1);
    DataProblems problems(model.warnings);
    problems.checkLength(array.data, array.neededBytes);
    addArray(model, std::move(array), loneName, problems);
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
