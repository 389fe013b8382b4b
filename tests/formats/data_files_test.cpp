#include "formats/tables/data_files.h"

#include <gmock/gmock.h>

#include "core/deployment/node_data.h"
#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

NodeData nodeDataFrom(const std::string& text) {
    using namespace piece;
    static const ModelPtr model =
        onnxModel(input("x", "2") + node("Relu", "x", "a") + node("Neg", "a", "7") + node("Abs", "7", "c"));
    return matchNodeData(model, readDataTable(ByteRange::holding(text)));
}

TEST(NodeData, IsReadAsSpreadsheetsAndProgramsWriteIt) {
    for (const char* text : {
             "name,ms\nto_a,1234.5\nto_c,0.25\n",
             "\xEF\xBB\xBFname,ms\r\n\"to_a\",\"1,234.5\"\r\nto_c,0.25\r\n,\r\n",
             "name;ms\rto_a;1.234,5\rto_c;0,25",
             "name;ms\nto_a;1234.5\nto_c;2.5E-01\n",
             "sep=|\r\nname|ms\r\na|1\u00A0234,5\r\nc|0,25 %\r\n",
             "ms\tname\n 1234.5\t@0\n+.25\t to_c \n\n",
             "to_a,1234.5\nto_c,0.25\n",
             "name,ms,calls\nto_a,1000,7\nto_c,0.25,7\nto_a,234.5,7\n",
             R"({"to_a": 1234.5, "to_c": 0.25})",
             "\uFEFF{\"to_a\": {\"ms\": 1234.5}, \"to_c\": {\"ms\": \"0.25\", \"more\": [1]}}",
             R"({"nodes": [{"ms": 1234.5, "node": "to_a"}, {"ms": 0.25, "node": "to_c"}]})",
         }) {
        SCOPED_TRACE(text);
        const NodeData data = nodeDataFrom(text);
        ASSERT_EQ(data.rows.size(), 2);
        EXPECT_EQ(data.rowOf(Place::of(mainGraph, NodeId{0}))->cells[data.usualColumn()].number, 1234.5);
        EXPECT_EQ(data.rowOf(Place::of(mainGraph, NodeId{2}))->cells[data.usualColumn()].number, 0.25);
        EXPECT_TRUE(data.unmatched.empty());
    }
}

TEST(NodeData, KeepsWordsAndListsWhatMatchesNothing) {
    const NodeData data = nodeDataFrom("name,device,ms\nto_a,\"CPU, \"\"big\"\"\ncore\",n/a\nto_c,,3\ngone,NPU,1\n");
    EXPECT_EQ(data.rows.at(0).cells[0].text, "CPU, \"big\"\ncore");
    EXPECT_EQ(data.rows[0].cells[1].number, std::nullopt);
    EXPECT_EQ(data.usualColumn(), 1);
    EXPECT_EQ(data.columnTitled("Device"), 0);
    EXPECT_THAT(data.unmatched, testing::ElementsAre("gone"));
}

TEST(NodeData, FindsItsTitlesBelowACaption) {
    const NodeData data = nodeDataFrom("Timings, first run\n\ndevice;A1\nname;ms;on\nto_a;1,5;CPU\nto_c;n/a;CPU\n");
    EXPECT_EQ(data.columnTitled("ms"), 0);
    EXPECT_EQ(data.summary(), "figures for 2 nodes; 1 cell without a number left out of the sums");
}

TEST(NodeData, TellsNamesThatAreNumbersFromFigures) {
    for (const char* text : {"us,name\n1.250,7\n", ",us,name\n7,1.250,7\n", "id;name;us\n0;7;1.250\n"}) {
        const NodeData data = nodeDataFrom(text);
        EXPECT_EQ(data.columns[data.usualColumn()].title, "us") << text;
        EXPECT_EQ(data.rows.at(0).cells[data.usualColumn()].number, 1.25);
    }
}

TEST(NodeData, SaysWhyAFileIsOfNoUse) {
    const auto problemWith = [](const std::string& text) -> std::string {
        try {
            return nodeDataFrom(text).summary();
        } catch (const Error& error) {
            return error.what();
        }
    };
    EXPECT_THAT(problemWith(" \n"), testing::HasSubstr("empty"));
    EXPECT_THAT(problemWith("name\nto_a\n"), testing::HasSubstr("at least one of figures"));
    EXPECT_THAT(problemWith("name,ms\nother,1\n"), testing::HasSubstr("none of its rows"));
    EXPECT_THAT(problemWith(std::string("\xFF\xFEn\0a\0m\0e\0", 10)), testing::HasSubstr("UTF-16"));
    EXPECT_THAT(problemWith(std::string(300, ',') + 'x'), testing::HasSubstr("256 columns"));
}

TEST(TypeList, SkipsCommentsAndSpace) {
    EXPECT_THAT(readTypeList(ByteRange::holding("\xEF\xBB\xBF# Our chip\r\n Conv \r\n\r\ncom.microsoft::Gelu # new")),
                testing::ElementsAre("Conv", "com.microsoft::Gelu"));
}

}  // namespace
}  // namespace netloupe::test
