#include "formats/megengine/pickled_files.h"

#include "core/text/display_text.h"
#include "formats/megengine/python_objects.h"
#include "formats/megengine/traced_module.h"
#include "formats/pickle/checkpoint.h"
#include "formats/pickle/unpickler.h"

namespace netloupe::megengine {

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
    pickle::readCheckpoint(model, *pickle.root, tensorValueOf, progress);
    if (model.graphs[0].values.empty()) {
        const std::string_view kind = pickle.root->className();
        throw Error("this Python pickle holds no tensor that Netloupe can read" +
                    (kind.empty() ? "" : "; it is a " + shortened(kind, 100)));
    }
    return model;
}

}  // namespace netloupe::megengine
