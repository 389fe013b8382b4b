#include <algorithm>
#include <array>

#include <re2/re2.h>

#include "core/text/plain_text.h"
#include "formats/building/data_problems.h"
#include "formats/building/weight_stream.h"
#include "formats/format.h"
#include "formats/openvino/graph_reader.h"
#include "formats/text/settings.h"

namespace netloupe::openvino {
namespace {

Match match(const Probe& probe) {
    static const RE2 start(R"((?s)^(\s|<\?.*?\?>|<!--.*?-->)*<[Nn]et\s[^>]*\bversion\s*=)", RE2::Latin1);
    return RE2::PartialMatch(std::string(withoutByteOrderMark(probe.head())), start) ? Match::Structure : Match::None;
}

Model read(const Probe& probe, const Progress& progress) {
    std::string text = textOfFile(probe.file());
    pugi::xml_document document;
    if (const pugi::xml_parse_result result =
            document.load_buffer_inplace(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        !result) {
        throw FormatError(result.offset, "its XML is truncated or damaged: " + lowerCase(result.description()));
    }
    const pugi::xml_node net = document.document_element();
    if (!net.child("layers").child("layer")) {
        throw FormatError(0, "it has no layers");
    }
    Model model{.formatVersion = "IR " + std::to_string(net.attribute("version").as_int())};
    for (const char* notes : {"rt_info", "meta_data"}) {
        std::ranges::move(recordOf(net.child(notes)), std::back_inserter(model.metadata));
    }
    Constants constants(weightsBeside(probe.file(), nameWithEnding(probe.file(), ".bin"), model.warnings));
    GraphDraft draft(model, net.attribute("name").value(), GraphKind::Entry);
    readGraph(model, draft, net, constants, progress);
    draft.finish();
    const auto hasWeight = [](const Graph& graph) {
        return std::ranges::any_of(graph.values, [](const Value& value) { return value.tensor != nullptr; });
    };
    if (std::ranges::none_of(model.graphs, hasWeight)) {
        model.warnings.clear();
    }
    // Without the file of weights, one warning says it all.
    if (model.warnings.empty()) {
        checkAllTensors(model);
    }
    return model;
}

std::vector<std::string> weightFilesOf(const Probe& probe, const Progress& /*progress*/) {
    return {nameWithEnding(probe.file(), ".bin")};
}

constexpr std::array weightFileEndings{WeightFileEnding{".bin", ".xml", true}};

}  // namespace

FormatReader reader() {
    return {.match = match, .read = read, .weightFilesOf = weightFilesOf, .weightFileEndings = weightFileEndings};
}

}  // namespace netloupe::openvino
