#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/diagram/box_lookup.h"
#include "core/diagram/picking.h"
#include "core/groups/cost_rows.h"
#include "core/groups/scope_lookup.h"
#include "core/tensor/stored_data.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

/// Tensors of one byte each, or two where the name has "wide".
ModelPtr weightsNamed(const std::vector<std::string>& names) {
    std::string header;
    for (const std::string& name : names) {
        header += fmt::format(R"(,"{0}":{{"dtype":"U8","shape":[{1}],"data_offsets":[0,{1}]}})", name,
                              name.find("wide") == std::string::npos ? 1 : 2);
    }
    header = '{' + header.substr(1) + '}';
    return loaded(loadBytes(littleEndian(header.size()) + header + "ab"));
}

TEST(WeightFiles, OpenAsModulesWithRepeatedLayersStackedAndNoEdges) {
    const ModelPtr model = loaded(loadModel(fixturePath("safetensors/model.safetensors.index.json")));
    SceneRequest request{model};
    const ScenePtr overview = sceneOf(request);
    EXPECT_THAT(boxTitles(*overview), ElementsAre("model", "layers.0 to 11, ×12"));
    EXPECT_THAT(overview->edges, testing::IsEmpty());
    EXPECT_EQ(overview->groups->groups[0].parameters, 96);

    const Graph& graph = model->graphs[0];
    request.wanted =
        Place::of(mainGraph, idAt<ValueId>(&valueNamed(graph, "model.layers.10.mlp.up.weight") - graph.values.data()));
    const ScenePtr opened = sceneOf(request);
    const Index box = boxOf(*opened, request.wanted);
    EXPECT_EQ(opened->boxes.at(box).title, "up");
    EXPECT_EQ(placeOf(*opened, {.box = box, .row = 0}), request.wanted);
    EXPECT_EQ(std::ranges::count(lookUpScope(*model, mainGraph, "layers.10"), true), 2);
    EXPECT_EQ(
        costRows(*model, mainGraph, countCosts(*model, *inferShapes(*model)), CostLevel::Group).at(0).cost.weightBytes,
        96 * 4);
}

TEST(WeightFiles, OnlyEqualModulesAreStackedAndInTheOrderOfTheirNumbers) {
    EXPECT_THAT(boxTitles(*sceneOf(
                    SceneRequest{weightsNamed({"b.10.w", "b.2.wide", "b.9.w", "b.1.w", "lone", "head/dense/kernel"})})),
                ElementsAre("tensors", "b.1", "b.2", "b.9 to 10, ×2", "head.dense"));
}

TEST(WeightFiles, ANestedSequenceKeepsItsPlace) {
    EXPECT_THAT(boxTitles(*sceneOf(SceneRequest{weightsNamed({"7.wide", "4.0.w", "0.w"})})),
                ElementsAre("0", "4.0", "7"));
}

TEST(WeightFiles, EveryTensorHasARowWhateverItsName) {
    std::vector<std::string> names{"", ".", "a..b", "a.", "/", "1.2.3", std::string(200, '.') + 'x'};
    for (int index = 0; index < 900; ++index) {
        names.push_back(fmt::format("arr_{}", index));
    }
    const ScenePtr scene = sceneOf(weightsNamed(names));
    std::size_t rows = 0;
    std::ranges::for_each(scene->boxes, [&](const Box& box) { rows += box.rows.size(); });
    EXPECT_EQ(rows, names.size());
    EXPECT_LT(sceneOf(SceneRequest{scene->model})->boxes.size(), 60);
}

TEST(WeightFiles, ATiedWeightCountsOnce) {
    Model model;
    Graph& graph = model.graphs.emplace_back();
    const TensorPtr tied = vectorOf(ElementType::Float32, std::vector<float>(5));
    for (const char* name : {"body.embedding.weight", "body.norm.weight", "body.head.weight"}) {
        graph.add(Value{.name = name, .tensor = tied});
    }
    EXPECT_EQ(buildGroupTree(model, mainGraph)[rootGroup].parameters, 5);
    EXPECT_EQ(
        costRows(model, mainGraph, countCosts(model, *inferShapes(model)), CostLevel::Group).at(0).cost.parameters, 5);
}

}  // namespace
}  // namespace netloupe::test
