#include "formats/megengine/pickled_files.h"

#include "formats/megengine/python_objects.h"
#include "formats/megengine/traced_module.h"
#include "formats/pickle/checkpoint.h"
#include "formats/pickle/unpickler.h"

namespace netloupe::megengine {
namespace {

std::optional<pickle::Reading> readingOf(const pickle::Object& object) {
    std::optional<Value> value = tensorValueOf(object);
    return value ? std::optional(pickle::Reading{std::move(value)}) : std::nullopt;
}

}  // namespace

Model readPickle(const ByteRange& file, const Progress& progress) {
    Model model;
    const pickle::Pickle pickle = pickle::unpickle(file, progress);
    if (pickle.root->shortClassName() == "TracedModule") {
        model.formatVersion = "traced module";
        readTracedModule(model, *pickle.root, file.size(), progress);
        return model;
    }
    // A state dictionary holds only NumPy arrays, and nothing says which framework saved it.
    model.formatName = pickle.mentionsModule("megengine.") ? "" : "Python pickle";
    model.formatVersion = "checkpoint";
    pickle::CheckpointReader(model, progress).add(pickle, readingOf);
    pickle::requireTensors(model, pickle);
    return model;
}

}  // namespace netloupe::megengine
