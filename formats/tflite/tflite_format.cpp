
#include <fmt/format.h>

#include "formats/flat/flat_buffer.h"
#include "formats/format.h"
#include "formats/tflite/model_reader.h"
#include "formats/tflite/schema.h"

namespace netloupe::tflite {
namespace {

Match match(const Probe& probe) {
    return probe.file().size() >= 8 && probe.head(8).ends_with("TFL3") ? Match::Signature : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    return readModel(probe.file(), progress);
}

std::vector<std::string> weightFilesOf(const Probe& probe, const Progress& /*progress*/) {
    FlatBuffer buffer(probe.file());
    std::vector<std::string> files;
    for (const FlatTable& group : buffer.root(schema().root()).vector("external_buffer_groups").tables()) {
        files.push_back(group.text("name"));
    }
    return files;
}

std::string referenceFor(const OperatorInfo& /*info*/) {
    return "https://www.tensorflow.org/mlir/tfl_ops";
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .weightFilesOf = weightFilesOf, .referenceFor = referenceFor};
}

}  // namespace netloupe::tflite
