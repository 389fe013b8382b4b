#include "formats/executorch/data_files.h"
#include "formats/executorch/program_reader.h"
#include "formats/format.h"
#include "formats/weights/weight_files.h"

namespace netloupe::executorch {
namespace {

bool isDataFile(const Probe& probe) {
    return probe.file().size() >= 12 && probe.head(12).ends_with("FT01FH01");
}

Match match(const Probe& probe) {
    const bool isProgram = probe.file().size() >= 8 && probe.head(8).ends_with("ET12");
    return isProgram || isDataFile(probe) ? Match::Signature : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    if (!isDataFile(probe)) {
        return readProgram(probe.file(), progress);
    }
    Model model{.formatVersion = "data", .graphs = {{}}};
    DataProblems problems(model.warnings);
    for (NamedBytes& entry : readDataFile(probe.file())) {
        addWeight(model, std::move(entry.tensor), problems);
    }
    return model;
}

std::vector<std::string> partsOf(const Probe& probe, const Progress& /*progress*/) {
    return isDataFile(probe) ? std::vector<std::string>() : dataFilesBeside(*probe.file().source());
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .partsOf = partsOf};
}

}  // namespace netloupe::executorch
