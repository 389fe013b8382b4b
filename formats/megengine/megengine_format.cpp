
#include "formats/format.h"
#include "formats/megengine/blocked_filters.h"
#include "formats/megengine/dump_files.h"
#include "formats/megengine/pickled_files.h"
#include "formats/pickle/unpickler.h"

namespace netloupe::megengine {
namespace {

Match match(const Probe& probe) {
    if (isDumpFile(probe.head(12))) {
        return Match::Signature;
    }
    return pickle::isPickleOfModule(probe.file(), "megengine.") ? Match::Structure : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    const bool isPickle = !isDumpFile(probe.head(12)) && pickle::looksLikePickle(probe.file());
    Model model = isPickle ? readPickle(probe.file(), progress) : readDumpFile(probe, progress);
    model.decodeInput = describeBlockedFilter;
    return model;
}

std::string referenceFor(const OperatorInfo& /*info*/) {
    return "https://github.com/MegEngine/MegEngine/blob/master/dnn/scripts/opr_param_defs.py";
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .referenceFor = referenceFor};
}

}  // namespace netloupe::megengine
