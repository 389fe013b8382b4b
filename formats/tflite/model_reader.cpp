#include "formats/tflite/model_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/tensor/stored_data.h"
#include "formats/building/graph_builder.h"
#include "formats/building/graph_ends.h"
#include "formats/tflite/metadata.h"
#include "formats/tflite/operator_reader.h"
#include "formats/tflite/schema.h"
#include "formats/tflite/tensors.h"

namespace netloupe::tflite {
namespace {

class FileReader {
public:
    FileReader(const FlatTable& root, const ByteRange& file, const Progress& progress)
        : root_(root), file_(file), progress_(progress), tensors_(root, file, problems_) {}

    Model read() && {
        const std::vector<FlatTable> subgraphs = root_.vector("subgraphs").tables();
        if (subgraphs.empty()) {
            throw FormatError(root_.offset(), "it has no graph");
        }
        root_.spend(subgraphs.size() * sizeof(Graph));
        model_.formatVersion = fmt::format("version {}", root_.integer("version"));
        model_.description = root_.text("description");
        model_.graphs.resize(subgraphs.size(), Graph{.kind = GraphKind::Function});
        model_[mainGraph].kind = GraphKind::Entry;
        std::vector<std::vector<FlatTable>> signatures(subgraphs.size());
        for (const FlatTable& signature : root_.vector("signature_defs").tables()) {
            if (const std::int64_t index = signature.integer("subgraph_index"); index < std::ssize(subgraphs)) {
                model_.graphs[index].kind = GraphKind::Entry;
                signatures[index].push_back(signature);
            }
        }
        for (std::size_t index = 0; index < subgraphs.size(); ++index) {
            readGraph(idAt<GraphId>(index), subgraphs[index], signatures[index]);
        }
        if (const FlatVector buffers = root_.vector("metadata_buffer"); !buffers.empty()) {
            model_.properties.push_back({"metadata_buffer", {buffers.integers()}});
        }
        readMetadata(model_, root_, tensors_);
        readAppendedFiles(model_, file_, progress_);
        return std::move(model_);
    }

private:
    void readGraph(GraphId id, const FlatTable& stored, const std::vector<FlatTable>& signatures) {
        Graph& graph = model_[id];
        graph.name = stored.text("name");
        if (const std::int64_t index = stored.integer("debug_metadata_index"); index >= 0) {
            graph.metadata.push_back({"debug_metadata_index", {index}});
        }
        const FlatVector tensors = stored.vector("tensors");
        GraphBuilder builder(graph, id, [&](const ValueKey& key, const Place& place) {
            return tensors_.valueOf(tensors, std::get<std::int64_t>(key), place);
        });
        // This way a value has the number of its tensor, which is what TensorFlow's tools show.
        for (std::size_t number = 0; number < tensors.size(); ++number) {
            builder.declare(static_cast<std::int64_t>(number));
        }
        std::ranges::for_each(stored.vector("inputs").integers(),
                              [&](std::int64_t number) { builder.addInput(number); });
        for (const FlatTable& record : stored.vector("operators").tables()) {
            progress_.throwIfCancelled();
            record.spend(unsharedNodeSize);
            const NodeId node =
                builder.startNode(record.vector("inputs").integers(), record.vector("outputs").integers());
            readOperator(model_, Place::of(id, node), record,
                         root_.vector("operator_codes").table(record.integer("opcode_index")), file_, problems_);
            builder.finishNode(node);
        }
        for (const std::int64_t number : stored.vector("outputs").integers()) {
            if (number >= 0) {
                builder.addOutput(number);
            }
        }
        for (const FlatTable& signature : signatures) {
            graph.metadata.push_back({"signature", {signature.text("signature_key")}});
            if (signature.has("deprecated_tag")) {
                graph.metadata.push_back({"deprecated_tag", {signature.text("deprecated_tag")}});
            }
            graph.name = graph.name.empty() ? signature.text("signature_key") : graph.name;
            for (const char* side : {"inputs", "outputs"}) {
                for (const FlatTable& entry : signature.vector(side).tables()) {
                    graph[builder.use(entry.integer("tensor_index"))].details.edit().metadata.push_back(
                        {"name in signature", {entry.text("name")}});
                }
            }
        }
        markEmptyConstants(graph);
    }

    /// The shape of a scalar, for one, is a constant without bytes.
    static void markEmptyConstants(Graph& graph) {
        const std::vector<bool> isFed = definedWithin(graph);
        for (std::size_t i = 0; i < graph.values.size(); ++i) {
            Value& value = graph.values[i];
            Tensor empty{.name = value.name, .dtype = value.type->dtype};
            std::ranges::transform(value.type->shape.value_or(Shape()), std::back_inserter(empty.shape),
                                   &Dimension::size);
            if (!isFed[i] && !value.tensor && !value.details->isState && elementCountOf(empty.shape) == 0) {
                attachPlainData(empty, ByteRange::holding({}));
                value.setTensor(std::make_shared<const Tensor>(std::move(empty)));
            }
        }
    }

    FlatTable root_;
    const ByteRange& file_;
    const Progress& progress_;
    Model model_;
    DataProblems problems_{model_.warnings};
    TensorTable tensors_;
};

}  // namespace

Model readModel(const ByteRange& file, const Progress& progress) {
    FlatBuffer buffer(file);
    return FileReader(buffer.root(schema().root()), file, progress).read();
}

}  // namespace netloupe::tflite
