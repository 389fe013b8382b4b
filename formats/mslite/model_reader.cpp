#include "formats/mslite/model_reader.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "formats/building/graph_builder.h"
#include "formats/building/graph_ends.h"
#include "formats/flat/stored_fields.h"
#include "formats/mslite/operator_reader.h"
#include "formats/mslite/schema.h"
#include "formats/mslite/tensors.h"

namespace netloupe::mslite {
namespace {

/// Nodes and tensors are single lists for the whole file, and each graph picks from them.
class FileReader {
public:
    FileReader(const FlatTable& root, bool isEarly, const Source& file, const Progress& progress)
        : root_(root),
          file_(file),
          progress_(progress),
          nodes_(root.vector("nodes").tables()),
          tensors_(root.vector("allTensors")),
          release_(releaseIn(root.text("version")).value_or(Release{2, 0, 0})),
          isEarly_(isEarly) {}

    Model read() && {
        readHeader();
        if (!isEarly_) {
            findChannelAxes();
        }
        const std::vector<FlatTable> subgraphs = root_.vector("subGraph").tables();
        model_.graphs.resize(std::max<std::size_t>(subgraphs.size(), 1));
        std::vector<std::vector<std::int64_t>> members = membersOf(subgraphs);
        for (std::size_t index = 0; index < model_.graphs.size(); ++index) {
            Graph& graph = model_.graphs[index];
            graph.name = index == 0 && (subgraphs.empty() || root_.has("name")) ? root_.text("name")
                                                                                : subgraphs[index].text("name");
            graph.kind = index == 0 ? GraphKind::Entry : GraphKind::Function;
            const bool ownEnds = index > 0 || (!subgraphs.empty() && !root_.has("outputIndex"));
            readGraph(idAt<GraphId>(index), members[index],
                      ownEnds ? subgraphs[index].vector("inputIndices") : root_.vector("inputIndex"),
                      ownEnds ? subgraphs[index].vector("outputIndices") : root_.vector("outputIndex"));
            if (index < subgraphs.size() && subgraphs[index].has("name") &&
                graph.name != subgraphs[index].text("name")) {
                model_.properties.push_back({"first subgraph", {subgraphs[index].text("name")}});
            }
        }
        linkSharedValues();
        addUnusedConstants();
        return std::move(model_);
    }

private:
    void readHeader() {
        constexpr std::array frameworks{"TensorFlow",      "Caffe",   "ONNX",          "MindSpore",
                                        "TensorFlow Lite", "PyTorch", "MindSpore Lite"};
        model_.formatVersion = isEarly_ ? "before MSL1" : "MSL2";

        model_.producer = root_.text("version");
        if (const std::int64_t source = root_.integer("fmkType");
            root_.has("fmkType") && source >= 0 && source < std::ssize(frameworks)) {
            model_.properties.push_back({"converted from", {std::string(frameworks[source])}});
        } else if (root_.has("fmkType")) {
            model_.properties.push_back({"converted from", {source}});
        }
        std::ranges::move(storedFieldsOf(root_, {"name", "version", "fmkType", "inputIndex", "outputIndex", "nodes",
                                                 "allTensors", "subGraph"}),
                          std::back_inserter(model_.properties));
        if (root_.flag("obfuscate")) {
            model_.warnings.push_back(
                {"obfuscated", "the model is obfuscated, so its graph is not the one that runs", {}});
        }
    }

    void findChannelAxes() {
        for (const FlatTable& node : nodes_) {
            const FlatVector inputs = node.vector("inputIndex");
            for (std::size_t i = 0; i < std::min<std::size_t>(inputs.size(), 2); ++i) {
                try {
                    if (const std::optional<std::int64_t> axis = channelAxisOf(node, i, release_, tensors_)) {
                        channelAxes_.emplace(inputs.integer(i), *axis);
                    }
                } catch (const FormatError&) {
                    // The node's own warning will tell of it.
                }
            }
        }
    }

    /// Nodes that no graph lists go to the first.
    std::vector<std::vector<std::int64_t>> membersOf(const std::vector<FlatTable>& subgraphs) const {
        std::vector<std::vector<std::int64_t>> members(model_.graphs.size());
        std::vector<bool> listed(nodes_.size());
        for (std::size_t index = 0; index < subgraphs.size(); ++index) {
            members[index] = subgraphs[index].vector("nodeIndices").integers();
            for (const std::int64_t node : members[index]) {
                if (node >= std::ssize(nodes_)) {
                    throw FormatError(subgraphs[index].offset(), "a subgraph lists a node that the file lacks");
                }
                listed[node] = true;
            }
        }
        for (std::int64_t node = 0; node < std::ssize(nodes_); ++node) {
            if (!listed[node]) {
                members[0].push_back(node);
            }
        }
        std::ranges::for_each(members, std::ranges::sort);
        return members;
    }

    /// A constant is read once, so that all graphs share its tensor.
    Value valueFor(std::int64_t number, GraphId graph) {
        const Place place = Place::of(graph, idAt<ValueId>(model_[graph].values.size()));
        auto found = known_.find(number);
        if (found == known_.end()) {
            const auto axis = channelAxes_.find(number);
            found =
                known_
                    .emplace(number, readTensor(tensors_.table(number), axis == channelAxes_.end() ? 0 : axis->second,
                                                file_, problems_, place))
                    .first;
        }
        const Value& value = found->second;
        root_.spend(unsharedValueSize + value.name.size() +
                    sizeof(Dimension) * (value.type->shape ? value.type->shape->size() : 0));
        uses_.emplace_back(number, place);
        return value;
    }

    bool isTailCall(const FlatTable& node) const {
        return !isEarly_ && node.table("primitive").memberName("value") == "Call";
    }

    /// With control flow, the model's outputs lie in a graph that the first one reaches by its last call. They count as
    /// further results of that call, whose stored result is a mere placeholder.
    std::vector<std::int64_t> computedElsewhere(const FlatVector& outputs, const FlatVector& inputs,
                                                const std::vector<std::int64_t>& members) const {
        std::unordered_set<std::int64_t> own;
        std::ranges::copy(inputs.integers(), std::inserter(own, own.end()));
        for (const std::int64_t member : members) {
            std::ranges::copy(nodes_[member].vector("outputIndex").integers(), std::inserter(own, own.end()));
        }
        std::vector<std::int64_t> others;
        for (const std::int64_t number : outputs.integers()) {
            if (tensors_.table(number).vector("data").empty() && own.insert(number).second) {
                others.push_back(number);
            }
        }
        return others;
    }

    void readGraph(GraphId id, const std::vector<std::int64_t>& members, const FlatVector& inputs,
                   const FlatVector& outputs) {
        Graph& graph = model_[id];
        GraphBuilder builder(graph, id, [&](const ValueKey& key, const Place& /*place*/) {
            return valueFor(std::get<std::int64_t>(key), id);
        });
        for (const std::int64_t number : inputs.integers()) {
            defined_.emplace(number, Place::of(id, builder.addInput(number)));
        }
        for (const std::int64_t member : members) {
            progress_.report(static_cast<double>(member) / static_cast<double>(nodes_.size()));
            const FlatTable& stored = nodes_[member];
            stored.spend(unsharedNodeSize);
            const std::vector<std::int64_t> written = stored.vector("outputIndex").integers();
            std::vector<std::int64_t> results = written;
            if (id == mainGraph && member == members.back() && isTailCall(stored)) {
                std::ranges::copy(computedElsewhere(outputs, inputs, members), std::back_inserter(results));
            }
            const NodeId node = builder.startNode(stored.vector("inputIndex").integers(), results);
            if (isEarly_) {
                readEarlyOperator(graph[node], stored.text("name"),
                                  stored.table("primitive").as(schema().type("EarlyPrimitive")));
            } else {
                readOperator(model_, Place::of(id, node), stored, release_, problems_);
            }
            forgetEarlyShapes(graph, graph[node]);
            builder.finishNode(node);
            std::ranges::for_each(
                written, [&](std::int64_t number) { defined_.emplace(number, Place::of(id, builder.use(number))); });
        }
        std::ranges::for_each(outputs.integers(), [&](std::int64_t number) { builder.addOutput(number); });
        if (graph.outputs.empty()) {
            graph.outputs = unusedResults(graph);
        }
    }

    /// The early converters changed layouts and left the old shapes, which the runtime worked out anew.
    void forgetEarlyShapes(Graph& graph, const Node& node) const {
        for (const ValueId output : node.outputs) {
            if (isEarly_ && output != noValue) {
                graph[output].type.edit().shape.reset();
            }
        }
    }

    /// A graph can use what another has computed without having it passed.
    void linkSharedValues() {
        std::vector<std::vector<bool>> isOwn;
        std::ranges::transform(model_.graphs, std::back_inserter(isOwn), definedWithin);
        for (const auto& [number, place] : uses_) {
            Value& value = model_[place.graph][place.value];
            const auto definition = defined_.find(number);
            if (definition != defined_.end() && definition->second.graph != place.graph && !value.tensor &&
                !isOwn[indexOf(place.graph)][indexOf(place.value)]) {
                value.details.edit().outer = definition->second;
            }
        }
    }

    void addUnusedConstants() {
        for (std::int64_t number = 0; number < static_cast<std::int64_t>(tensors_.size()); ++number) {
            if (!known_.contains(number)) {
                if (Value value = valueFor(number, mainGraph); value.tensor) {
                    model_[mainGraph].add(std::move(value));
                }
            }
        }
    }

    FlatTable root_;
    const Source& file_;
    const Progress& progress_;
    std::vector<FlatTable> nodes_;
    FlatVector tensors_;
    Release release_;
    bool isEarly_;
    Model model_;
    DataProblems problems_{model_.warnings};
    std::unordered_map<std::int64_t, std::int64_t> channelAxes_;
    std::unordered_map<std::int64_t, Value> known_;
    std::unordered_map<std::int64_t, Place> defined_;
    std::vector<std::pair<std::int64_t, Place>> uses_;
};

}  // namespace

Model readModel(const ByteRange& file, bool isEarly, const Progress& progress) {
    FlatBuffer buffer(file);
    return FileReader(buffer.root(schema().root()), isEarly, *file.source(), progress).read();
}

}  // namespace netloupe::mslite
