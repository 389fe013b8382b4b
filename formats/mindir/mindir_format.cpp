#include <re2/re2.h>

#include "core/tensor/stored_data.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/format.h"
#include "formats/mindir/graph_reader.h"
#include "formats/weights/weight_files.h"
#include "resources/embedded.h"

namespace netloupe::mindir {
namespace {

const ProtoSchema& schema() {
    static const ProtoSchema instance(embedded::formatFile("mindir/mindir.desc"));
    return instance;
}

/// The first entry has a name, and a tensor with sizes and the name of a dtype.
bool isCheckpoint(const Probe& probe) {
    static const RE2 start(
        R"(^\x0a[\x80-\xff]{0,4}[\x01-\x7f]\x0a[\x01-\x7f][ -~]+\x12[\x80-\xff]{0,4}[\x01-\x7f](\x08[\x80-\xff]{0,4}[\x00-\x7f])*\x12[\x03-\x0a](B?Float|U?Int|Bool|str))",
        RE2::Latin1);
    return RE2::PartialMatch(std::string(probe.head(512)), start);
}

Match match(const Probe& probe) {
    static const RE2 start(R"(^\x0a[\x01-\x10][\d.]+\x12\x09MindSpore)", RE2::Latin1);
    return RE2::PartialMatch(std::string(probe.head(64)), start) || isCheckpoint(probe) ? Match::Signature
                                                                                        : Match::None;
}

Model readCheckpoint(ByteRange file, const Progress& progress) {
    // A checksum may follow the entries.
    constexpr std::uint64_t checksumSize = 17;
    if (file.size() > checksumSize && file.from(file.size() - checksumSize).head(7) == "crc_num") {
        file = file.slice(0, file.size() - checksumSize);
    }
    const ProtoFile parsed(schema(), "Checkpoint", file, progress);
    Model model{.formatVersion = "checkpoint", .graphs = {{}}};
    DataProblems problems(model.warnings);
    const std::vector<ProtoRecord> entries = parsed.root().records("value");
    std::vector<ByteRange> parts;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        // A large tensor is cut into entries of one name.
        const std::string name = entries[index].text("tag");
        const ProtoRecord stored = entries[index].record("tensor");
        parts.push_back(stored.bytes("tensor_content"));
        if (index + 1 < entries.size() && entries[index + 1].text("tag") == name) {
            continue;
        }
        const ByteRange bytes = joinedRanges(std::exchange(parts, {}));
        Tensor tensor{.name = name,
                      .dtype = dataTypeNamed(lowerCase(stored.text("tensor_type"))),
                      .shape = stored.integers("dims")};
        if (tensor.dtype.name() == "str") {
            model.metadata.push_back({name, {OpaqueBytes(bytes)}});
            continue;
        }
        if (tensor.shape == std::vector<std::int64_t>{0} && !bytes.empty()) {
            tensor.shape.clear();
        }
        attachPlainData(tensor, bytes);
        addWeight(model, std::move(tensor), problems);
    }
    parsed.checkLength(model.warnings);
    return model;
}

Model read(const Probe& probe, const Progress& progress) {
    if (isCheckpoint(probe)) {
        return readCheckpoint(probe.file(), progress);
    }
    const ProtoFile parsed(schema(), "Model", probe.file(), progress);
    const ProtoRecord root = parsed.root();
    if (!root.record("graph").has("node")) {
        throw FormatError(probe.file().size(), "it ends without a graph");
    }
    Model model{.formatVersion = "IR " + shortened(root.text("ir_version"), 20),
                .producer = root.text("producer_name") + ' ' + root.text("model_version")};
    readGraphs(model, root, ModelFolder(probe.file()), progress);
    parsed.checkLength(model.warnings);
    checkAllTensors(model);
    return model;
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read};
}

}  // namespace netloupe::mindir
