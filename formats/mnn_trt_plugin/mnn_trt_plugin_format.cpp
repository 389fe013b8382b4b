

#include "formats/format.h"
#include "formats/mnn_trt_plugin/plugin_records.h"

namespace netloupe::mnn_trt_plugin {
namespace {

bool isEngine(const Probe& probe) {
    // Before MNN 1.2.6, a cache began with that much of the model.
    constexpr std::size_t oldPrefix = 128;
    const std::string_view head = probe.head(oldPrefix + 4);
    const auto startsEngine = [](std::string_view text) {
        return text.starts_with("ptrt") || text.starts_with("ftrt");
    };
    return startsEngine(head) || (head.size() > oldPrefix && startsEngine(head.substr(oldPrefix)));
}

Match match(const Probe& probe) {
    return isEngine(probe) ? Match::Signature : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    const ByteRange& file = probe.file();
    Model model;
    Graph& graph = model.graphs.emplace_back();
    findRecords(graph, file, progress);
    model.formatVersion = graph.nodes.empty() ? "bare buffer" : "records";
    if (graph.nodes.empty() && isEngine(probe)) {
        throw Error("this is a TensorRT engine, which Netloupe cannot read, and it holds none of MNN's plugin records");
    }
    if (graph.nodes.empty()) {
        addBarePlugin(graph, file);
    }
    model.description =
        "Only the operators that MNN runs as TensorRT plugins are listed. The file does not say how they are "
        "connected.";
    return model;
}

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read};
}

}  // namespace netloupe::mnn_trt_plugin
