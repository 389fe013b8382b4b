#include <fmt/format.h>

#include "core/analysis/findings.h"
#include "core/analysis/part.h"
#include "core/tensor/elements.h"
#include "formats/onnx/extraction.h"
#include "tests/app/command_runner.h"
#include "tests/app/small_models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

class ExtractCommand : public testing::Test {
protected:
    TemporaryFolder folder;
};

TEST_F(ExtractCommand, ExtractTakesTheWeightsAndSparesTheSource) {
    const std::string path = threeLayersIn(folder, "m.onnx", 7);
    ASSERT_EQ(runCommand({"extract", path, "--from", "a", "--to", "y", "-o", folder.pathOf("part.onnx")}).status, 0);
    const ModelPtr part = loaded(loadModel(folder.pathOf("part.onnx")));
    const Graph& graph = part->graphs[0];
    EXPECT_EQ(graph.nodes.size(), 2);
    EXPECT_THAT(namesOf(graph, graph.inputs), ElementsAre("a"));
    EXPECT_EQ(allNumbers(*valueNamed(graph, "w2").tensor).back(), 21);
    EXPECT_THAT(runCommand({"extract", path, "--from", "y", "--to", "a", "-o", folder.pathOf("no.onnx")}),
                failsSaying("depends on 'y'"));
    EXPECT_THAT(runCommand({"extract", path, "--to", "a", "-o", path}), failsSaying("the model itself"));
    EXPECT_EQ(contentOf(path), onnxBytes(threeLayers(7)));
}

TEST_F(ExtractCommand, RenamesEndsAlsoWhereSubgraphsUseThem) {
    const std::string path = folder.write("m.onnx", onnxBytes(branchingGraph));
    const auto extract = [&](const std::string& change) {
        return runCommand({"extract", path, "--from", "a", "--to", "y", "--rename", change, "--rename", "y=out", "-o",
                           folder.pathOf("part.onnx")});
    };
    ASSERT_EQ(extract("a=in").status, 0);
    const ModelPtr part = loaded(loadModel(folder.pathOf("part.onnx")));
    EXPECT_THAT(namesOf(part->graphs[0], part->graphs[0].inputs), ElementsAre("in", "c"));
    EXPECT_THAT(namesOf(part->graphs[0], part->graphs[0].outputs), ElementsAre("out"));
    EXPECT_THAT(namesOf(part->graphs[1], part->graphs[1].nodes[0].inputs), ElementsAre("in"));
    EXPECT_THAT(extract("a=c"), failsSaying("another value of the part is called 'c'"));
    EXPECT_THAT(extract("a=t"), failsSaying("another value of the part is called 't'"));
    EXPECT_THAT(extract("x=in"), failsSaying("no input or output of the part"));
}

TEST_F(ExtractCommand, KeepsLargeUnknownFieldsAndNotes) {
    const auto delimited = [](const std::string& tag, const std::string& bytes) {
        return tag + static_cast<char>(bytes.size() | 0x80U) + static_cast<char>(bytes.size() >> 7U) + bytes;
    };
    // A second graph record is merged into the first.
    const std::string ofNode = delimited("\xFA\x01", std::string(3000, 'n'));
    const std::string ofModel = delimited("\xFA\x01", std::string(3000, 'm'));
    const std::string lastNode = delimited("\x0A", "\x0A\x01y\x12\x01z\x22\x03Neg" + ofNode);
    const std::string path =
        folder.write("m.onnx", onnxBytes(threeLayers(), "metadata_props { key: 'labels' value: 'cat' }") +
                                   delimited(":", lastNode) + ofModel);
    ASSERT_EQ(runCommand({"extract", path, "--to", "z", "-o", folder.pathOf("part.onnx")}).status, 0);
    EXPECT_THAT(contentOf(folder.pathOf("part.onnx")),
                testing::AllOf(testing::HasSubstr(ofNode), testing::HasSubstr(ofModel), testing::HasSubstr("labels")));
}

TEST_F(ExtractCommand, StartsEachExternalTensorAtAPage) {
    folder.write("in.bin", std::string(1500, 'a') + std::string(1500, 'b'));
    const auto external = [](const std::string& name, int offset) {
        return fmt::format(
            "initializer {{ name: '{}' data_type: 2 dims: 1500 data_location: EXTERNAL external_data {{ key: "
            "'location' value: 'in.bin' }} "
            "external_data {{ key: 'offset' value: '{}' }} external_data {{ key: 'length' value: '1500' }} }}",
            name, offset);
    };
    const FindingsPtr findings = analyse(
        loaded(loadModel(folder.write("m.onnx", onnxBytes(external("a", 0) + external("b", 1500) +
                                                          piece::node("Add", "a,b", "y") + piece::output("y"))))));
    const Extract extract = onnx::extractPart(*findings->model, *findings->shapes,
                                              partBetween(*findings->model, mainGraph, {}, {}), "out.bin", {}, 0);
    std::string side;
    std::ranges::for_each(extract.sideData, [&](const ByteRange& range) { side += range.readAll(); });
    EXPECT_EQ(side.size(), 4096 + 1500);
    folder.write("out.bin", side);
    const ModelPtr part = loaded(loadModel(folder.write("part.onnx", extract.bytes)));
    EXPECT_EQ(allNumbers(*valueNamed(part->graphs[0], "a").tensor), std::vector<double>(1500, 'a'));
    EXPECT_EQ(allNumbers(*valueNamed(part->graphs[0], "b").tensor), std::vector<double>(1500, 'b'));
}

}  // namespace
}  // namespace netloupe::test
