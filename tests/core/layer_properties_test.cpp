#include <filesystem>
#include <random>

#include "core/model/meaning.h"
#include "tests/support/layer_checks.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

/// Pieces of patterns, wired at random, so that many almost match.
std::string randomArithmetic(std::mt19937& random) {
    using namespace piece;
    constexpr std::array unary{"Sigmoid",  "Relu",    "Erf",       "Tanh",  "Sqrt",    "Neg",
                               "Identity", "Softmax", "Transpose", "Shape", "Softplus"};
    constexpr std::array binary{
        "Mul", "Mul", "Add", "Add", "Div", "Sub", "MatMul", "Reshape", "Concat", "DequantizeLinear", "Conv"};
    std::string graph = input("v0", "2,4,4") + weight("w", "4,4") + weight("b", "4") + weight("c", "", 0.5);
    for (unsigned next = 1; next <= 40; ++next) {
        const auto recent = [&] { return fmt::format("v{}", next - 1 - random() % std::min(next, 3U)); };
        const std::string other = random() % 2 == 0 ? recent() : std::string(1, "wbc"[random() % 3]);
        const std::string result = fmt::format("v{}", next);
        graph += random() % 2 == 0 ? node(unary[random() % unary.size()], recent(), result)
                                   : node(binary[random() % binary.size()], recent() + ',' + other, result);
        graph += random() % 12 == 0 ? output(result) : "";
    }
    return graph;
}

std::vector<ModelPtr> manyModels() {
    std::vector<ModelPtr> models{loaded(loadModel(samplePath))};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(fixturePath(""))) {
        if (const LoadResult model = loadModel(entry.path().string()); model && entry.is_regular_file()) {
            models.push_back(*model);
        }
    }
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        models.push_back(onnxModel(randomArithmetic(random)));
    }
    return models;
}

/// By node: its layer's parts and first node, or that it is a helper.
std::vector<std::string> divisionOf(const Model& model, GraphId graph) {
    const Layers layers = findLayers(model, graph);
    std::vector<std::string> division(layers.helpers.size(), "helper");
    for (const Layer& layer : layers.all) {
        std::string text = std::to_string(indexOf(std::ranges::min(layer.nodes)));
        std::ranges::for_each(layer.parts, [&](const LayerPart& part) { text += part.name; });
        std::ranges::for_each(layer.nodes, [&](NodeId node) { division[indexOf(node)] = text; });
    }
    return division;
}

/// Returns how many nodes had their operands swapped.
std::size_t disguise(Graph& graph, std::mt19937& random) {
    std::size_t swapped = 0;
    std::ranges::for_each(graph.values, [&](Value& value) { value.name = std::to_string(random()); });
    for (Node& node : graph.nodes) {
        node.name = std::to_string(random());
        node.scope = std::string();
        if (hasTrait(node, Trait::Commutative) && node.inputs.size() == 2 && random() % 2 == 0) {
            node.inputs = {node.inputs[1], node.inputs[0]};
            ++swapped;
        }
    }
    return swapped;
}

TEST(LayerProperties, EveryNodeIsInExactlyOneLayerOrIsAHelper) {
    std::size_t joined = 0;
    for (const ModelPtr& model : manyModels()) {
        for (std::size_t graph = 0; graph < model->graphs.size(); ++graph) {
            const Layers layers = findLayers(*model, idAt<GraphId>(graph));
            EXPECT_EQ(faultOf(layers, model->graphs[graph]), "") << model->path;
            joined += std::ranges::count_if(layers.all, [](const Layer& layer) { return layer.nodes.size() > 1; });
        }
    }
    EXPECT_GT(joined, 1000);
}

TEST(LayerProperties, NamesAndTheOrderOfCommutativeOperandsChangeNoLayer) {
    std::mt19937 random(2);
    std::size_t swapped = 0;
    for (const ModelPtr& model : manyModels()) {
        Model other = *model;
        std::ranges::for_each(other.graphs, [&](Graph& graph) { swapped += disguise(graph, random); });
        for (std::size_t graph = 0; graph < model->graphs.size(); ++graph) {
            ASSERT_EQ(divisionOf(other, idAt<GraphId>(graph)), divisionOf(*model, idAt<GraphId>(graph))) << model->path;
        }
    }
    EXPECT_GT(swapped, 1000);
}

}  // namespace
}  // namespace netloupe::test
