#include "formats/coreml/network_reader.h"

#include <algorithm>
#include <map>

#include "core/model/limits.h"
#include "formats/building/scope_path.h"
#include "formats/coreml/features.h"
#include "formats/coreml/layer_nodes.h"

namespace netloupe::coreml {
namespace {

using NameCounts = std::map<std::string, std::size_t>;

/// The names of the fields that hold networks, in the order in which they run.
std::vector<std::string> innerNetworksOf(const ProtoRecord& layer) {
    if (layer.has("branch")) {
        return {"ifBranch", "elseBranch"};
    }
    return layer.has("loop") ? std::vector<std::string>{"conditionNetwork", "bodyNetwork"} : std::vector<std::string>();
}

/// `side` is "input" or "output".
void countNames(NameCounts& counts, const ProtoRecord& layer, const char* side) {
    for (const std::string& name : layer.texts(side)) {
        ++counts[name];
    }
    for (const std::string& field : innerNetworksOf(layer)) {
        for (const ProtoRecord& inner : layer.record(layer.chosen("choice")).record(field).records("layers")) {
            countNames(counts, inner, side);
        }
    }
}

bool isMappedExactly(const ProtoRecord& network) {
    return network.has("arrayInputShapeMapping");
}

/// Unless a network says otherwise, its layers see a sequence, a batch, channels, height and width.
ValueType typeWithin(const ProtoRecord& network, const ProtoRecord& feature) {
    ValueType type = typeOfFeature(feature);
    const bool isImage = feature.record("type").has("imageType");
    if (!type.shape || (!isImage && isMappedExactly(network))) {
        return type;
    }
    Shape& shape = *type.shape;
    if (shape.size() == 1) {
        shape.resize(3, {1});
    }
    if (shape.size() == 3) {
        shape.insert(shape.begin(), isImage && network.has("imageInputShapeMapping") ? 1 : 2, Dimension{1});
    }
    return type;
}

class LayersReader {
public:
    LayersReader(const ProtoRecord& network, const ProtoRecord& description, const Reading& reading)
        : reading_(reading) {
        for (const ProtoRecord& layer : network.records("layers")) {
            countNames(uses_, layer, "input");
        }
        for (const ProtoRecord& feature : description.records("output")) {
            ++uses_[feature.text("name")];
        }
    }

    void read(GraphDraft& draft, const ProtoRecord& network) {
        const std::vector<ProtoRecord> layers = network.records("layers");
        checkNodeCount(layers.size());
        for (const ProtoRecord& layer : layers) {
            reading_.progress.throwIfCancelled();
            Node node{.name = layer.text("name")};
            node.scope = scopeFromName(node.name);
            for (const std::string& name : layer.texts("input")) {
                node.inputs.push_back(draft.builder.use(name));
            }
            const std::vector<std::string> outputs =
                innerNetworksOf(layer).empty() ? layer.texts("output") : readInnerNetworks(draft, node, layer);
            for (const std::string& name : outputs) {
                node.outputs.push_back(draft.define(name));
            }
            describeLayer(node, layer, draft.graph);
            draft.builder.add(std::move(node));
        }
    }

private:
    /// All names are global, so the results of a branch or loop are those that it writes and something else reads.
    std::vector<std::string> readInnerNetworks(GraphDraft& draft, Node& node, const ProtoRecord& layer) {
        NameCounts written;
        NameCounts used;
        countNames(written, layer, "output");
        countNames(used, layer, "input");
        std::vector<std::string> results;
        for (const auto& entry : written) {
            if (uses_[entry.first] > used[entry.first]) {
                results.push_back(entry.first);
            }
        }
        for (const std::string& field : innerNetworksOf(layer)) {
            GraphDraft inner(reading_.model, field, GraphKind::Subgraph, &draft);
            read(inner, layer.record(layer.chosen("choice")).record(field));
            for (const std::string& name : results) {
                if (const std::optional<ValueId> value = inner.builder.find(name)) {
                    inner.graph.outputs.push_back(*value);
                }
            }
            inner.finishWithin(node, field);
        }
        return results;
    }

    const Reading& reading_;
    NameCounts uses_;
};

/// A classifier's label, and often its map of scores, come from no layer. The layer with the scores stands for them.
void addClassifierResults(GraphDraft& draft, const ProtoRecord& network) {
    Graph& graph = draft.graph;
    if (const std::string labels = network.chosen("choice"); !labels.empty()) {
        const Attributes list = network.record(labels).attributes();
        graph.metadata.push_back({"class labels", list.empty() ? AttributeValue() : list[0].value});
    }
    const ValueId last = graph.nodes.empty() ? noValue : graph.nodes.back().firstOutput();
    const ValueId scores = draft.builder.find(network.text("labelProbabilityLayerName")).value_or(last);
    if (scores != noValue && std::ranges::count(graph.outputs, scores) == 0) {
        graph.outputs.push_back(scores);
    }
}

}  // namespace

void readNetwork(GraphDraft& draft, const ProtoRecord& network, const ProtoRecord& description,
                 const Reading& reading) {
    Graph& graph = draft.graph;
    for (const ProtoRecord& feature : description.records("input")) {
        graph.inputs.push_back(draft.define(feature.text("name"), typeWithin(network, feature)));
        describeFeature(graph[graph.inputs.back()], feature);
    }
    for (const ProtoRecord& step : network.records("preprocessing")) {
        const std::optional<ValueId> named = draft.builder.find(step.text("featureName"));
        if (const ValueId input = named.value_or(graph.inputs.empty() ? noValue : graph.inputs[0]); input != noValue) {
            graph[input].details.edit().metadata.push_back({"preprocessing", {step.attributes()}});
        }
    }
    LayersReader(network, description, reading).read(draft, network);
    const bool isClassifier = network.knows("labelProbabilityLayerName");
    for (const ProtoRecord& feature : description.records("output")) {
        if (!isClassifier || draft.builder.find(feature.text("name"))) {
            // Its declared shape need not be the one that the layers give, so that stays a note.
            graph.outputs.push_back(draft.builder.use(feature.text("name")));
            describeFeature(graph[graph.outputs.back()], feature);
        }
    }
    if (isClassifier) {
        addClassifierResults(draft, network);
    }
}

}  // namespace netloupe::coreml
