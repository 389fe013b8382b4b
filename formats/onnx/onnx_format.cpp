#include <array>

#include <fmt/format.h>
#include <google/protobuf/arena.h>

#include "core/text/display_text.h"
#include "formats/format.h"
#include "formats/onnx/encoding.h"
#include "formats/onnx/external_data_files.h"
#include "formats/onnx/extraction.h"
#include "formats/onnx/model_reader.h"
#include "formats/onnx/onnx_wire.pb.h"
#include "formats/onnx/records.h"
#include "formats/onnx/reference.h"

namespace netloupe::onnx {
namespace {

Match match(const Probe& probe) {
    return detectEncoding(probe).match;
}

Model read(const Probe& probe, const Progress& progress) {
    const ByteRange& file = probe.file();
    // Protobuf would complain on standard error of every name that is not valid UTF-8.
    const google::protobuf::LogSilencer silence;
    const Encoding encoding = detectEncoding(probe);
    google::protobuf::Arena arena;
    if (encoding.bareTensor) {
        auto& tensor = *google::protobuf::Arena::CreateMessage<wire::TensorRecord>(&arena);
        const SkippedPayloads skipped = parseRecord(probe, tensor, Lists::Whole, progress);
        if (skipped.missingBytes) {
            throw FormatError(file.size(), "the tensor is cut short by " + counted(*skipped.missingBytes, "byte"));
        }
        return readBareTensor(tensor, *file.source(), skipped);
    }

    auto& record = *google::protobuf::Arena::CreateMessage<wire::ModelRecord>(&arena);
    const SkippedPayloads skipped = parseRecord(probe, record, Lists::Lazy, progress);
    const std::string truncation = fmt::format("the file is truncated, with at least {} missing",
                                               counted(skipped.missingBytes.value_or(0), "byte"));
    if (skipped.missingBytes && record.graph().node().empty()) {
        throw FormatError(file.size(), truncation);
    }
    if (!record.has_graph()) {
        throw FormatError(file.size(), "the file ends without a graph");
    }
    Model model = readModel(record, *file.source(), skipped, progress);
    if (skipped.missingBytes) {
        model.warnings.insert(
            model.warnings.begin(),
            {"truncated",
             fmt::format("{} at byte offset {}; only the part before that is shown", truncation, file.size()),
             {}});
    }
    return model;
}

bool isTensorsOnly(const Probe& probe) {
    return detectEncoding(probe).bareTensor;
}

constexpr std::array weightFileEndings{WeightFileEnding{".onnx.data", ".onnx"},
                                       WeightFileEnding{".onnx_data", ".onnx"}};

Extract extract(const Model& model, const Shapes& shapes, const Part& part, const std::string& sideFileName,
                const Progress& progress) {
    return extractPart(model, shapes, part, sideFileName, progress);
}

constexpr Extraction extraction{{"ONNX", ".onnx"}, extract};

}  // namespace

FormatReader reader() {
    return {.match = match,
            .read = read,
            .isTensorsOnly = isTensorsOnly,
            .weightFilesOf = externalDataFilesOf,
            .weightFileEndings = weightFileEndings,
            .referenceFor = referenceFor,
            .extraction = &extraction};
}

}  // namespace netloupe::onnx
