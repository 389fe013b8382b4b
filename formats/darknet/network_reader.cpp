#include "formats/darknet/network_reader.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "formats/binary/paged_bytes.h"
#include "formats/building/graph_draft.h"
#include "formats/building/graph_ends.h"
#include "formats/darknet/layer_sizes.h"
#include "formats/operators/describe_node.h"
#include "resources/embedded.h"

namespace netloupe::darknet {
namespace {

const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("darknet/operators.tsv"),
                                     embedded::formatFile("darknet/operators.rules"));
    return table;
}

/// The versions, and how many images it was trained on.
void readHeader(Model& model, WeightStream& stream) {
    const std::optional<ByteRange> versions = stream.take(12);
    if (!versions) {
        return;
    }
    const auto numbers = PagedBytes(*versions).scalar<std::array<std::int32_t, 3>>(0, "the version");
    model.formatVersion = fmt::format("weights {}", fmt::join(numbers, "."));
    if (const std::optional<ByteRange> seen = stream.take(numbers[0] * 10LL + numbers[1] >= 2 ? 8 : 4)) {
        model.properties.push_back(
            {"images seen", {std::int64_t{PagedBytes(*seen).scalar<std::uint32_t>(0, "the header")}}});
    }
}

class NetworkReader {
public:
    NetworkReader(Model& model, const Section& network, WeightStream& stream)
        : draft_(model, {}, GraphKind::Entry), stream_(stream) {
        const bool isVector = findAttribute(network.options, "inputs") != nullptr;
        const auto sizeCalled = [&](const char* name) {
            return std::clamp<std::int64_t>(network.number(name, -1), -1, (1 << 20) - 1);
        };
        addResult("input", isVector ? MapSize{sizeCalled("inputs"), 1, 1}
                                    : MapSize{sizeCalled("channels"), sizeCalled("height"), sizeCalled("width")});
        draft_.graph.inputs = results_;
    }

    void add(const Section& layer) {
        const std::string number = std::to_string(draft_.graph.nodes.size());
        Node node{.name = number, .op = Operator{.type = layer.type}, .attributes = layer.options};
        std::vector<MapSize> sizes;
        for (const std::size_t source : sourcesOf(layer)) {
            addNamedInput(node, "input", results_[source]);
            sizes.push_back(sizes_[source]);
        }
        addWeights(node, weightShapesOf(layer, sizes));
        addResult(layer.type + '_' + number, resultSizeOf(layer, sizes));
        node.outputs.push_back(results_.back());
        describeNodeKeepingPorts(node, operators().find(layer.type));
        // Layers with weights have a sigmoid unless they say otherwise.
        const auto* stated = findAttributeAs<std::string>(layer.options, "activation");
        const std::string usual = node.op->category == Category::Layer ? "logistic" : "linear";
        static const std::map<std::string, std::string> names{
            {"linear", ""}, {"leaky", "LeakyRelu"}, {"logistic", "Sigmoid"}, {"swish", "Silu"}};
        const std::string& activation = stated != nullptr ? *stated : usual;
        node.op.edit().fusedActivation = names.contains(activation) ? names.at(activation) : camelCase(activation);
        draft_.builder.add(std::move(node));
    }

    void finish() {
        draft_.graph.outputs = unusedResults(draft_.graph);
        draft_.finish();
    }

private:
    /// Positions among the results, of which the input is the first.
    std::vector<std::size_t> sourcesOf(const Section& layer) const {
        const std::int64_t own = std::ssize(results_) - 1;
        std::vector<std::size_t> sources(layer.type == "route" ? 0 : 1, own);
        for (const std::int64_t stated : layer.numbers(layer.type == "route" ? "layers" : "from")) {
            const std::int64_t source = stated < 0 ? own + stated : stated;
            if (source < -1 || source >= own) {
                throw FormatError(
                    fmt::format("layer {} takes the result of layer {}, which does not come before it", own, source));
            }
            sources.push_back(source + 1);
        }
        if (sources.empty()) {
            throw FormatError(fmt::format("layer {} is a route without layers", own));
        }
        return sources;
    }

    void addWeights(Node& node, const std::optional<std::vector<WeightShape>>& shapes) {
        if (!shapes) {
            stream_.giveUp("those of the layer " + shortened(node.op->type, 60) + " are not known");
            return;
        }
        std::vector<std::pair<const char*, ValueId>> weights;
        for (const WeightShape& weight : *shapes) {
            Tensor tensor{.dtype = ElementType::Float32, .shape = weight.shape};
            stream_.fill(tensor);
            const ValueId value = draft_.addStored(node.name + '.' + weight.port, std::move(tensor));
            weights.emplace(std::string_view(weight.port) == "weights" ? weights.begin() : weights.end(), weight.port,
                            value);
        }
        for (const auto& [port, value] : weights) {
            addNamedInput(node, port, value);
        }
    }

    void addResult(const std::string& name, const MapSize& size) {
        const std::array<std::int64_t, 4> shape{1, size.channels, size.height, size.width};
        results_.push_back(draft_.define(name, {ElementType::Float32, shapeOf(shape), {}}));
        sizes_.push_back(size);
    }

    GraphDraft draft_;
    WeightStream& stream_;
    std::vector<ValueId> results_;
    std::vector<MapSize> sizes_;
};

}  // namespace

void readNetwork(Model& model, const std::vector<Section>& sections, WeightStream& stream) {
    readHeader(model, stream);
    NetworkReader network(model, sections[0], stream);
    for (const Section& layer : std::span(sections).subspan(1)) {
        network.add(layer);
    }
    network.finish();
}

}  // namespace netloupe::darknet
