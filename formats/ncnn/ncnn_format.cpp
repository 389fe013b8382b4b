#include <algorithm>

#include <re2/re2.h>

#include "core/text/plain_text.h"
#include "formats/building/weight_stream.h"
#include "formats/format.h"
#include "formats/ncnn/graph_reader.h"
#include "formats/ncnn/pnnx_reader.h"

namespace netloupe::ncnn {
namespace {

Match match(const Probe& probe) {
    static const RE2 text(R"(^(\s|#[^\n]*\n)*7767517\s)", RE2::Latin1);
    const bool isOurs = probe.head().starts_with(binaryMagic) ||
                        RE2::PartialMatch(std::string(withoutByteOrderMark(probe.head(4096))), text);
    return isOurs ? Match::Signature : Match::None;
}

std::string weightFileOf(const ByteRange& file) {
    constexpr std::string_view binaryEnding = ".param.bin";
    const std::string& name = file.source()->name();
    return name.ends_with(binaryEnding) ? name.substr(0, name.size() - binaryEnding.size()) + ".bin"
                                        : nameWithEnding(file, ".bin");
}

Model read(const Probe& probe, const Progress& /*progress*/) {
    const bool isBinary = probe.head().starts_with(binaryMagic);
    std::vector<LayerRecord> layers = isBinary ? readBinaryLayers(probe.file()) : readTextLayers(probe.file());
    Model model{.formatVersion = isBinary ? "binary" : "text"};
    const std::string name = weightFileOf(probe.file());
    const std::optional<ByteRange> weights =
        name != probe.file().source()->name() ? weightsBeside(probe.file(), name, model.warnings) : std::nullopt;
    if (std::ranges::any_of(layers, [](const LayerRecord& layer) {
            return layer.type.starts_with("pnnx.") && layer.type.ends_with("put");
        })) {
        model.formatVersion = "PNNX";
        readPnnxGraph(model, layers, weights);
    } else {
        readGraph(model, std::move(layers), weights);
    }
    // A model need have no weights.
    if (std::ranges::none_of(model[mainGraph].values, [](const Value& value) { return value.tensor != nullptr; })) {
        model.warnings.clear();
    }
    return model;
}

std::vector<std::string> weightFilesOf(const Probe& probe, const Progress& /*progress*/) {
    return {weightFileOf(probe.file())};
}

constexpr std::array weightFileEndings{WeightFileEnding{".bin", ".param", true},
                                       WeightFileEnding{".bin", ".param.bin", true}};

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .weightFilesOf = weightFilesOf, .weightFileEndings = weightFileEndings};
}

}  // namespace netloupe::ncnn
