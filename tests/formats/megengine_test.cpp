#include <algorithm>

#include "tests/support/flat_files.h"
#include "tests/support/models.h"
#include "tests/support/temporary_folder.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string dumpFixture(const std::string& name) {
    return contentOf(fixturePath("megengine/" + name));
}

ModelPtr version2Model(const std::string& fields) {
    const std::string buffer = flatBytes("megengine/megengine_v2", '{' + fields + '}');
    return loaded(loadBytes(littleEndian(static_cast<std::uint32_t>(buffer.size())) + buffer));
}

TEST(MegEngine, BothVersionsOfADumpSayTheSame) {
    for (const char* name : {"classifier_v1.mge", "classifier_v2.mge"}) {
        const ModelPtr model = loaded(loadBytes(dumpFixture(name)));
        const Graph& graph = model->graphs[0];
        EXPECT_EQ(model->producer, "MegEngine 1.13.0");
        EXPECT_THAT(namesOf(graph, graph.inputs), ElementsAre("image"));
        EXPECT_THAT(namesOf(graph, graph.outputs), ElementsAre("result"));
        const Node& convolution = nodeOfType(graph, "Convolution");
        EXPECT_EQ(attributeOf(*model, convolution, "pad_h"), "1");
        EXPECT_EQ(attributeOf(*model, convolution, "ExecutionPolicy"),
                  "{strategy: HEURISTIC, workspace_limit: 18446744073709551615}");
        EXPECT_EQ(std::ranges::count(graph.nodes, "ReLU", [](const Node& node) { return node.op->displayType; }), 2);
    }
}

TEST(MegEngine, ReadsWrappersPacksAndAppendedDumps) {
    const ModelPtr wrapped = loaded(loadBytes(dumpFixture("with_tests.mge")));
    EXPECT_EQ(wrapped->graphs.at(1).name, "test case 1");
    const std::string dump = dumpFixture("classifier_v2.mge");
    const ModelPtr several = loaded(loadBytes(dump + dumpFixture("classifier_v1.mge") + "rubbish"));
    EXPECT_EQ(several->graphs.size(), 2);
    EXPECT_THAT(warningCodes(*several), ElementsAre("unread-bytes"));
    const auto pack = [&](const std::string& method) {
        return loadBytes("packed_model" + flatBytes("megengine/megengine_pack",
                                                    "{models: [{header: {model_decryption_method: '" + method +
                                                        "'}, data: {data: [" + byteList(dump) + "]}}]}"));
    };
    EXPECT_EQ(loaded(pack("NONE"))->graphs[0].nodes.size(), several->graphs[0].nodes.size());
    EXPECT_THAT(pack("AES_default").error().cause, HasSubstr("encrypted, by the method AES_default"));
    EXPECT_TRUE(loadBytes(std::string(dump).replace(8, 4, "mge2")).has_value());
    EXPECT_THAT(loadBytes("mgb0001 and more").error().cause, HasSubstr("mgb0001"));
}

TEST(MegEngine, ReadsAliasesLowBitTypesAndUnknownOperators) {
    const ModelPtr model = version2Model(R"(
        oprs: [{type: 'ImmutableTensor', outputs: [0], tensors: [{shape: [3], dtype: {type: IntB2}, data: [52]}]},
               {type_id: 77, inputs: [0], outputs: [1]}],
        output_vars_idx: [{compact_id: 1, original_id: 40}], output_alias: [{id: 40, name: 'alias'}])");
    const Graph& graph = model->graphs[0];
    EXPECT_THAT(allNumbers(*graph.values[0].tensor), ElementsAre(-3, -1, 3));
    EXPECT_EQ(graph.nodes[1].op->type, "Operator 77");
    EXPECT_THAT(namesOf(graph, graph.outputs), ElementsAre("alias"));
}

TEST(MegEngine, DrawsATracedModuleWithItsInnerModulesInPlace) {
    for (const char* name : {"classifier.tm", "flattened.tm"}) {
        const ModelPtr model = loaded(loadBytes(dumpFixture(name)));
        const Graph& graph = model->graphs[0];
        std::string types;
        std::ranges::for_each(graph.nodes, [&](const Node& node) { types += node.shownType() + ' '; });
        EXPECT_EQ(types, "Conv2d BatchNorm2d Add relu Conv2d BatchNorm2d Add relu mean Mul Add Linear Index softmax ");
        EXPECT_EQ(*graph.nodes[4].scope, "blocks.1");
        EXPECT_EQ(attributeOf(*model, graph.nodes[4], "kernel_size"), "[3, 3]");
        EXPECT_EQ(attributeOf(*model, nodeOfType(graph, "mean"), "axis"), "[2, 3]");
        EXPECT_EQ(attributeOf(*model, nodeOfType(graph, "__getitem__"), "index"), "[:, 1:]");
        EXPECT_EQ(graph[graph.nodes[6].input(1)].producer, NodeId{3});
        EXPECT_EQ(typeText(*graph[graph.outputs.at(0)].type), "float32[1,2]");
    }
}

}  // namespace
}  // namespace netloupe::test
