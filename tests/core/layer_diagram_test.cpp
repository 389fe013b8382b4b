#include "core/diagram/box_lookup.h"
#include "core/groups/scope_lookup.h"
#include "core/layers/layer_lookup.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using namespace piece;
using testing::Contains;
using testing::ElementsAre;
using testing::Not;

SceneRequest layersOf(const ModelPtr& model, Grouping grouping = {}) {
    return {.model = model, .grouping = grouping, .shapes = inferShapes(*model), .detail = Detail::Layers};
}

/// `scope` has {0} for the block's number, {1} for the module, and {2} for what a tracer adds to a later call.
std::string blocks(
    int count, const std::string& scope,
    const std::function<const char*(int)>& activation = [](int) { return "Relu"; }) {
    std::string graph = input("v0", "1,4") + weight("w", "4,4");
    for (int i = 0; i < count; ++i) {
        const auto named = [&](const char* type, const std::string& inputs, const std::string& result,
                               const std::string& module) {
            const std::string path = fmt::format(fmt::runtime(scope), i, module, i > 0 ? fmt::format("_{}", i) : "");
            return fmt::format("node {{ op_type: '{0}' name: '{1}' input: [{2}] output: '{3}' }}", type,
                               path.empty() ? "" : path + '/' + type, inputs, result);
        };
        const std::string x = fmt::format("'v{}'", i);
        graph += named("MatMul", x + ", 'w'", fmt::format("a{}", i), "/up") +
                 named(activation(i), fmt::format("'a{}'", i), fmt::format("b{}", i), "/act") +
                 named("MatMul", fmt::format("'b{}', 'w'", i), fmt::format("c{}", i), "/down") +
                 named("Add", fmt::format("{}, 'c{}'", x, i), fmt::format("v{}", i + 1), "");
    }
    return graph + output(fmt::format("v{}", count));
}

std::vector<std::string> groupTitles(const std::string& graph, Detail detail = Detail::Layers) {
    const ModelPtr model = onnxModel(graph);
    std::vector<std::string> titles;
    std::ranges::transform(buildGroupTree(*model, mainGraph, detail).groups, std::back_inserter(titles), &Group::title);
    return titles;
}

TEST(LayerGroups, TheOverviewShowsOneBlockOfAStackAndTheWayToTheOthers) {
    const ScenePtr scene = sceneOf(layersOf(onnxModel(blocks(32, "/layers.{0}{1}"))));
    EXPECT_THAT(boxTitles(*scene), ElementsAre("v0", "layers.0 to 31, ×32", "layers.0", "Linear 4→4 · ReLU",
                                               "Linear 4→4", "Add", "layers.1 to 31, ×31", "v32"));
    EXPECT_EQ(scene->boxes[3].rows.at(0).label, "up");
}

TEST(LayerGroups, NamelessOnesSayWhatTheyHold) {
    EXPECT_THAT(groupTitles(blocks(20, "")), testing::IsSupersetOf({"MLP, ×20", "MLP", "MLP (2)"}));
    EXPECT_THAT(groupTitles(blocks(20, ""), Detail::Operators), Contains("MLP, ×20"));
}

TEST(LayerGroups, BlocksMayAlternate) {
    const auto alternating = [](int block) { return block % 2 == 0 ? "Relu" : "Tanh"; };
    EXPECT_THAT(groupTitles(blocks(8, "/layers.{0}{1}", alternating)),
                testing::IsSupersetOf({"layers.0 to 7, ×4", "layers.0 to 1"}));
}

TEST(LayerGroups, EachCallOfOneModuleIsABlock) {
    for (const Detail detail : {Detail::Layers, Detail::Operators}) {
        EXPECT_THAT(groupTitles(blocks(12, "/shared{1}{2}"), detail), Contains("MLP, ×12"));
    }
}

TEST(LayerGroups, AScopeGivesUpOnlyWhatAnotherWaitsFor) {
    const auto step = [](const char* type, const char* name, const char* inputs, const char* result) {
        return fmt::format("node {{ op_type: '{}' name: '{}' input: [{}] output: '{}' }}", type, name, inputs, result);
    };
    const ModelPtr model =
        onnxModel(input("x", "4") + step("Neg", "/late/a", "'x'", "shared") +
                  step("Sin", "/late/b", "'shared'", "own") + step("Cos", "/late/c", "'own'", "style") +
                  step("Abs", "/early/a", "'shared'", "p") + step("Sin", "/early/b", "'p'", "q") +
                  step("Cos", "/early/c", "'q'", "r") + step("Add", "/late/d", "'style', 'r'", "y") + output("y"));
    const GroupTree tree = buildGroupTree(*model, mainGraph, Detail::Layers);
    std::vector<std::string> homes;
    std::ranges::transform(tree.groupOfMember, std::back_inserter(homes),
                           [&](GroupId group) { return tree.pathOf(group); });
    EXPECT_THAT(homes, ElementsAre("", "late", "late", "early", "early", "early", "late"));
}

TEST(LayerGroups, BlocksWhoseWeightsAreLeftOutAreStackedOnlyIfTheirSizesAgree) {
    const auto titlesWith = [](int laterWidth) {
        std::string graph = input("v0", "1,4");
        for (int i = 0; i < 4; ++i) {
            const int width = i < 2 ? 8 : laterWidth;
            graph += integers(fmt::format("s{}", i), "2", fmt::format("4,{}", width)) +
                     integers(fmt::format("t{}", i), "2", fmt::format("{},4", width));
            graph += fmt::format(
                R"(node {{ op_type: "ConstantOfShape" input: "s{0}" output: "u{0}" }} node {{ op_type: "ConstantOfShape" input: "t{0}" output: "d{0}" }}
                node {{ op_type: "MatMul" name: "/b.{0}/up" input: ["v{0}", "u{0}"] output: "h{0}" }}
                node {{ op_type: "MatMul" name: "/b.{0}/down" input: ["h{0}", "d{0}"] output: "v{1}" }})",
                i, i + 1);
        }
        return groupTitles(graph + output("v4"));
    };
    EXPECT_THAT(titlesWith(8), Contains("b.0 to 3, ×4"));
    EXPECT_THAT(titlesWith(16), Contains("b.0 to 1, ×2"));
}

/// The text of a block has {0} for its number, and {1} for that of the next.
std::vector<std::string> stacksOfTwelve(const std::function<std::string(int)>& block) {
    std::string graph = input("v0", "1,3,8");
    for (int i = 0; i < 12; ++i) {
        graph += fmt::format(fmt::runtime(block(i)), i, i + 1);
    }
    return groupTitles(graph + output("v12"));
}

std::string scoped(const std::string& type, const std::string& inputs, const std::string& result) {
    return "node {{ op_type: '" + type + "' name: '/layers.{0}/" + result + "' input: [" + inputs + "] output: '" +
           result + "' }}";
}

std::string stored(const std::string& name, int dtype, const std::string& content) {
    return "initializer {{ name: '" + name + "' data_type: " + std::to_string(dtype) + ' ' + content + " }}";
}

TEST(LayerGroups, BlocksWithOtherHeadsOrAnotherPrecisionAreAnotherStack) {
    const auto block = [](const std::string& heads, int dtype, std::size_t bytes) {
        return stored("w{0}", dtype, "dims: [8,8] raw_data: '" + std::string(bytes, 'a') + "'") +
               stored("to{0}", 7, "dims: 4 int64_data: [1," + heads + ",3,-1]") +
               stored("back{0}", 7, "dims: 3 int64_data: [1,3,8]") + scoped("MatMul", "'v{0}','w{0}'", "h{0}") +
               scoped("Reshape", "'h{0}','to{0}'", "q{0}") + scoped("Attention", "'q{0}','q{0}','q{0}'", "a{0}") +
               scoped("Reshape", "'a{0}','back{0}'", "o{0}") + scoped("Add", "'o{0}','v{0}'", "v{1}");
    };
    const auto halves = testing::IsSupersetOf({"layers.0 to 5, ×6", "layers.6 to 11, ×6"});
    EXPECT_THAT(stacksOfTwelve([&](int) { return block("2", 1, 256); }), Contains("layers.0 to 11, ×12"));
    EXPECT_THAT(stacksOfTwelve([&](int i) { return block(i < 6 ? "2" : "4", 1, 256); }), halves);
    EXPECT_THAT(stacksOfTwelve([&](int i) { return i < 6 ? block("2", 1, 256) : block("2", 10, 128); }), halves);
}

TEST(LayerNames, ServeAsScopesAndAsNodes) {
    const ModelPtr model = onnxModel(blocks(3, "/body/layers.{0}{1}"));
    const std::vector<bool> bySlashes = lookUpScope(*model, mainGraph, "layers.1/up");
    EXPECT_EQ(lookUpScope(*model, mainGraph, "body.layers.1.up"), bySlashes);
    EXPECT_EQ(lookUpScope(*model, mainGraph, "layers.1.up"), bySlashes);
    EXPECT_THROW(lookUpScope(*model, mainGraph, "yers.1.up"), Error);
    EXPECT_EQ(model->graphs[0][lookUpNodeOrLayer(*model, {}, "body.layers.1.up").node].name,
              "/body/layers.1/up/MatMul");
    EXPECT_THROW(lookUpNodeOrLayer(*model, {}, "body.layers.7.up"), Error);
}

TEST(LayerCards, AQuantisedValueIsOneEdge) {
    const ScenePtr scene =
        sceneOf(layersOf(loaded(loadModel(fixturePath("layers/decoder_dynamic.onnx"))), {Grouping::None}));
    EXPECT_THAT(scene->edges, testing::Each(testing::Field(&Edge::values, testing::SizeIs(1))));
}

TEST(LayerGroups, AScopeIsGroupedLikeAWholeGraph) {
    const ModelPtr model = onnxModel(blocks(32, "/model/layers.{0}{1}") + node("Neg", "v32", "y", "") + output("y"));
    SceneRequest request = layersOf(model, {Grouping::Depth, 0});
    request.shown =
        std::make_shared<const std::vector<bool>>(lookUpScope(*model, mainGraph, "layers.1 to 31", Detail::Layers));
    const std::vector<std::string> closed = boxTitles(*sceneOf(request));
    EXPECT_THAT(closed, Contains("layers.7"));
    EXPECT_THAT(closed, Not(Contains("layers.0")));
    request.grouping = {Grouping::None};
    EXPECT_THAT(boxTitles(*sceneOf(request)), Contains("Add").Times(31));
}

TEST(LayerCards, ShowTheModuleItsClassAndOnlyAnUnusualPrecision) {
    const auto rowsOf = [](const std::string& name, const std::string& title) {
        const ScenePtr scene = sceneOf(layersOf(loaded(loadModel(fixturePath("layers/" + name))), {Grouping::None}));
        const auto box = std::ranges::find(scene->boxes, title, &Box::title);
        return box != scene->boxes.end() ? box->rows.at(0).label + '|' + box->rows.at(0).text : "no such card";
    };
    EXPECT_EQ(rowsOf("decoder_dynamo.onnx", "RMSNorm"), "blocks.0.before (RootMeanSquare)|");
    EXPECT_EQ(rowsOf("decoder.pt2", "Linear 24→16"), "blocks.0.down|");
    EXPECT_EQ(rowsOf("decoder_dynamic.onnx", "Linear 24→16"), "blocks.0.down|uint8");
}

TEST(LayerCards, OpenInPlaceAndLoseNoNode) {
    const ModelPtr model = loaded(loadModel(fixturePath("layers/decoder_qdq.onnx")));
    SceneRequest request = layersOf(model, {Grouping::None});
    const ScenePtr closed = sceneOf(request);
    const auto attention = std::ranges::find(closed->boxes, Category::Attention, &Box::category);
    request.openLayers = {attention->layer};
    const ScenePtr open = sceneOf(request);
    const Index frame = boxOf(*open, attention->layer);
    EXPECT_EQ(open->boxes.at(frame).kind, BoxKind::Frame);
    EXPECT_EQ(std::ranges::count(open->boxes, frame, &Box::parent), (*open->layers)[attention->layer].nodes.size());
    for (const ScenePtr& scene : {closed, open}) {
        EXPECT_THAT(scene->boxOfMember, Not(Contains(noIndex)));
    }
}

TEST(LayerCards, ManyNumberedInputsAreOneBundle) {
    std::string graph = input("v0", "4");
    for (int i = 0; i < 12; ++i) {
        graph += input(fmt::format("past.{}.key", i), "4") +
                 node("Add", fmt::format("v{0},past.{0}.key", i), fmt::format("v{}", i + 1));
    }
    const ModelPtr model = onnxModel(graph + output("v12"));
    const ScenePtr scene = sceneOf(layersOf(model, {Grouping::None}));
    EXPECT_EQ(std::ranges::count(scene->boxes, BoxKind::Input, &Box::kind), 2);
    const Index bundle = boxOf(*scene, Place::of(mainGraph, model->graphs[0].inputs.back()));
    EXPECT_EQ(scene->boxes.at(bundle).title, "past.*, 12 values");
    EXPECT_EQ(std::ranges::count(scene->edges, bundle, &Edge::from), 12);
}

TEST(OpeningGraph, IsTheLargerArmOfAGraphThatOnlyBranches) {
    const std::string branch =
        input("x", "4") + input("which", "", 9) +
        node("If", "which", "y",
             body("then_branch", node("Neg", "x", "a") + output("a")) +
                 body("else_branch", node("Abs", "x", "b") + node("Neg", "b", "c") + output("c")));
    const ModelPtr model = onnxModel(branch);
    EXPECT_EQ((*model)[openingGraph(*model)].name, "else_branch");
    EXPECT_EQ(openingGraph(*onnxModel(branch + node("Relu", "y", "z"))), mainGraph);
}

}  // namespace
}  // namespace netloupe::test
