#include <algorithm>

#include <re2/re2.h>

#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/building/data_problems.h"
#include "formats/building/weight_stream.h"
#include "formats/caffe/net_reader.h"
#include "formats/format.h"
#include "formats/protobuf/protobuf_wire.h"
#include "formats/protobuf/text_keys.h"

namespace netloupe::caffe {
namespace {

bool isTextNet(const Probe& probe) {
    auto keys = keysByDepth(withoutLeadingSpace(probe.head()), 0);
    const bool hasLayers = keys[0].contains("layer") || keys[0].contains("layers");
    return hasLayers && !withoutLeadingSpace(probe.head()).starts_with('{') &&
           (keys[1].contains("top") || keys[1].contains("bottom"));
}

/// After an optional name and inputs comes a layer with a name and a type, or one of the older kind.
bool isBinaryNet(const Probe& probe) {
    constexpr int mostFieldsBefore = 32;
    PagedBytes bytes(probe.file());
    std::uint64_t at = 0;
    for (int count = 0; count < mostFieldsBefore && at < bytes.size(); ++count) {
        const WireField field = readWireField(bytes, at);
        if (field.type == WireType::Delimited && (field.number == 100 || field.number == 2)) {
            static const RE2 today(R"(^\x0a[\x01-\x7f][ -~]+\x12[\x01-\x7f][A-Z]\w+)", RE2::Latin1);
            static const RE2 older(
                R"(^(([\x12\x1a][\x01-\x7f][ -~]+)+\x22[\x01-\x7f][ -~]+\x28[\x00-\x27]|\x0a[\x80-\xff]{0,4}[\x01-\x7f]\x0a[\x01-\x7f][ -~]+\x12[\x01-\x7f][a-z_]+[\x18\x38\x40\x58\x65\x68\x82\x92\x12\x1a]))",
                RE2::Latin1);
            return RE2::PartialMatch(probe.file().from(field.payload).head(1024), field.number == 100 ? today : older);
        }
        if (field.number > 8) {
            return false;
        }
        at = field.end;
    }
    return false;
}

Match match(const Probe& probe) {
    return (looksLikeText(probe.head()) ? isTextNet(probe) : isBinaryNet(probe)) ? Match::Structure : Match::None;
}

/// That of its own name, or else the only one beside it. Empty if there is none.
std::string weightFileOf(const ByteRange& file) {
    std::vector<std::string> names = file.source()->neighbourNames();
    std::erase_if(names, [](const std::string& name) { return !name.ends_with(".caffemodel"); });
    const std::string own = nameWithEnding(file, ".caffemodel");
    if (std::ranges::count(names, own) > 0) {
        return own;
    }
    return names.size() == 1 && own.find("deploy") != std::string::npos ? names[0] : "";
}

NetRecord trainedNetBeside(const ByteRange& file, std::vector<Warning>& warnings, const Progress& progress) {
    const std::string name = weightFileOf(file);
    try {
        return name.empty() ? NetRecord()
                            : readBinaryNet(ByteRange(file.source()->openSideFile(name)), warnings, progress);
    } catch (const Error& error) {
        warnings.push_back({"missing-data-file", shortened(name, 100) + " cannot be read: " + error.what(), {}});
        return {};
    }
}

Model read(const Probe& probe, const Progress& progress) {
    Model model;
    const bool isText = looksLikeText(probe.head());
    const NetRecord net = isText ? readTextNet(probe.file()) : readBinaryNet(probe.file(), model.warnings, progress);
    if (net.layers.empty()) {
        throw FormatError(probe.file().size(), "it ends without a layer");
    }
    model.formatVersion =
        std::string(isText ? "text" : "binary") + (net.hasOlderLayers ? ", with the older layers" : "");
    readNet(model, net, isText ? trainedNetBeside(probe.file(), model.warnings, progress) : NetRecord());
    checkAllTensors(model);
    return model;
}

std::vector<std::string> partsOf(const Probe& probe, const Progress& /*progress*/) {
    const std::string name = looksLikeText(probe.head()) ? weightFileOf(probe.file()) : "";
    return name.empty() ? std::vector<std::string>() : std::vector{name};
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .partsOf = partsOf};
}

}  // namespace netloupe::caffe
