
#include "formats/flat/flat_buffer.h"
#include "formats/format.h"
#include "formats/onnx/model_reader.h"
#include "formats/onnx/onnx_wire.pb.h"
#include "formats/onnx/reference.h"
#include "formats/ort/translation.h"
#include "resources/embedded.h"

namespace netloupe::ort {
namespace {

Match match(const Probe& probe) {
    return probe.head(8).ends_with("ORTM") ? Match::Signature : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    static const FlatSchema schema(embedded::formatFile("ort/ort.bfbs"));
    FlatBuffer buffer(probe.file());
    const FlatTable session = buffer.root(schema.root());
    if (match(probe) == Match::None || !session.table("model").has("graph")) {
        throw FormatError(4, "it lacks the identifier ORTM, or a graph");
    }
    onnx::wire::ModelRecord record;
    const SkippedPayloads payloads = translateModel(session.table("model"), record, progress);
    Model model = onnx::readModel(record, *probe.file().source(), payloads, progress);
    model.formatVersion = "version " + session.text("ort_version") + ", " + model.formatVersion;
    return model;
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .referenceFor = onnx::referenceFor};
}

}  // namespace netloupe::ort
