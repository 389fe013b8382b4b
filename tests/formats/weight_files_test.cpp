#include <filesystem>

#include <fmt/format.h>

#include "core/diagram/picking.h"
#include "core/groups/cost_rows.h"
#include "core/groups/scope_lookup.h"
#include "tests/support/flat_files.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using namespace std::string_literals;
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

std::vector<std::string> titlesIn(const Scene& scene) {
    std::vector<std::string> titles;
    std::ranges::transform(scene.boxes, std::back_inserter(titles), &Box::title);
    return titles;
}

TEST(WeightFiles, OpenAsModulesWithRepeatedLayersStackedAndNoEdges) {
    const ModelPtr model = loaded(loadModel(fixturePath("safetensors/model.safetensors.index.json")));
    SceneRequest request{model};
    const ScenePtr overview = sceneOf(request);
    EXPECT_THAT(titlesIn(*overview), ElementsAre("model", "layers.0 to 11, ×12"));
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
    EXPECT_EQ(costRows(*model, mainGraph, countCosts(*model, *Shapes::none()), CostLevel::Group).at(0).cost.weightBytes,
              96 * 4);
}

TEST(WeightFiles, OnlyEqualModulesAreStackedAndInTheOrderOfTheirNumbers) {
    EXPECT_THAT(titlesIn(*sceneOf(
                    SceneRequest{weightsNamed({"b.10.w", "b.2.wide", "b.9.w", "b.1.w", "lone", "head/dense/kernel"})})),
                ElementsAre("tensors", "b.1", "b.2", "b.9 to 10, ×2", "head.dense"));
}

TEST(WeightFiles, ANestedSequenceKeepsItsPlace) {
    EXPECT_THAT(titlesIn(*sceneOf(SceneRequest{weightsNamed({"7.wide", "4.0.w", "0.w"})})),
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

TEST(Pytorch, ReadsShardsThroughTheirIndex) {
    const TemporaryFolder folder;
    folder.write("one.bin", contentOf(fixturePath("pytorch/module.pt")));
    folder.write("two.bin", contentOf(fixturePath("pytorch/legacy.pt")));
    const ModelPtr model = loaded(
        loadModel(folder.write("index.json", R"({"weight_map": {"0.bias": "one.bin", "views.whole": "two.bin"}})")));
    EXPECT_EQ(valueNamed(model->graphs[0], "0.bias").tensor->location, "one.bin");
    EXPECT_EQ(allNumbers(*valueNamed(model->graphs[0], "views.whole").tensor).size(), 24);
}

TEST(Numpy, ReadsStringsAndTheFieldsOfRecords) {
    const ModelPtr words = loaded(loadModel(fixturePath("numpy/words.npy")));
    EXPECT_THAT(leadingScalars(*words->graphs[0].values.at(0).tensor, 3), ElementsAre("one"s, "twö"s, "三"s));
    const ModelPtr records = loaded(loadModel(fixturePath("numpy/records.npy")));
    const Attributes& fields = records->graphs[0].values.at(0).metadata;
    ASSERT_EQ(fields.size(), 2);
    EXPECT_THAT(allNumbers(**fields[1].value.as<TensorPtr>()), ElementsAre(0.5, 1.5, 2.5, 3.5));
}

TEST(Gguf, AnUnknownTypeSpoilsOnlyItsTensor) {
    std::string bytes = contentOf(fixturePath("gguf/blocks.gguf"));
    // After the name come the rank, two sizes, and the type.
    bytes[bytes.find("Q4_0") + 4 + 4 + 16] = 99;
    const ModelPtr model = loaded(loadBytes(bytes));
    const Tensor& unknown = *valueNamed(model->graphs[0], "Q4_0").tensor;
    EXPECT_EQ(unknown.state, DataState::Unsupported);
    EXPECT_THAT(unknown.shape, ElementsAre(2, 32));
    EXPECT_EQ(allNumbers(*valueNamed(model->graphs[0], "Q4_1").tensor).size(), 64);
}

}  // namespace
}  // namespace netloupe::test
