#include "tests/support/models.h"

#include <algorithm>

#include <google/protobuf/text_format.h>

#include "app/layout_worker/worker_pool.h"
#include "core/tensor/elements.h"
#include "core/tensor/value_text.h"
#include "formats/onnx/onnx_wire.pb.h"

namespace netloupe::test {
namespace {

class FixedPitch : public TextMetrics {
public:
    double widthOf(std::string_view text, TextStyle /*style*/) const override { return 6.0 * countOf(text); }
};

template <class Item, class Field>
const Item& itemWith(const std::vector<Item>& items, Field field, std::string_view wanted) {
    const auto found = std::ranges::find(items, wanted, field);
    if (found == items.end()) {
        throw std::runtime_error("the graph has no " + std::string(wanted));
    }
    return *found;
}

}  // namespace

std::string onnxBytes(const std::string& graph, const std::string& more) {
    onnx::wire::ModelRecord model;
    if (!google::protobuf::TextFormat::ParseFromString(
            "ir_version: 9 opset_import { version: 20 } graph {" + graph + "}" + more, &model)) {
        throw std::runtime_error("the test's model is not valid text");
    }
    return model.SerializeAsString();
}

ModelPtr loaded(const LoadResult& result) {
    if (!result) {
        throw std::runtime_error(result.error().message());
    }
    return *result;
}

LoadResult loadBytes(std::string bytes, const Format* format) {
    return loadModel(memorySource(std::move(bytes), "model"), {.format = format});
}

ModelPtr onnxModel(const std::string& graph, const std::string& more) {
    return loaded(loadBytes(onnxBytes(graph, more)));
}

const Value& valueNamed(const Graph& graph, std::string_view name) {
    return itemWith(graph.values, &Value::name, name);
}

const Node& nodeOfType(const Graph& graph, std::string_view type) {
    return itemWith(
        graph.nodes, [](const Node& node) { return node.op->type; }, type);
}

std::vector<std::string> namesOf(const Graph& graph, std::span<const ValueId> values) {
    std::vector<std::string> names;
    std::ranges::transform(values, std::back_inserter(names),
                           [&](ValueId id) { return id == noValue ? "-" : graph[id].name; });
    return names;
}

std::vector<std::string> warningCodes(const Model& model) {
    std::vector<std::string> codes;
    std::ranges::transform(model.warnings, std::back_inserter(codes), &Warning::code);
    return codes;
}

std::string attributeOf(const Model& model, const Node& node, std::string_view name) {
    return attributeText(model, itemWith(node.attributes, &Attribute::name, name).value, 100);
}

std::vector<Placement> placeWithWorker(std::span<const Piece> pieces) {
    static WorkerPool pool(workerPath, std::chrono::seconds(100));
    return pool.place(pieces, {});
}

ScenePtr sceneOf(ModelPtr model, const ViewOptions& options, GraphId graph) {
    return sceneOf({std::move(model), graph, options, {Grouping::None}});
}

ScenePtr sceneOf(const SceneRequest& request) {
    return buildScene(request, FixedPitch(), placeWithWorker);
}

std::vector<std::string> boxTitles(const Scene& scene) {
    std::vector<std::string> titles;
    std::ranges::transform(scene.boxes, std::back_inserter(titles), &Box::title);
    return titles;
}

}  // namespace netloupe::test
