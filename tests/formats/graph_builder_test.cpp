#include "formats/building/graph_builder.h"

#include <gmock/gmock.h>

#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using Numbers = std::vector<std::int64_t>;

TEST(GraphBuilder, KeepsItsOwnCopyOfAName) {
    Graph graph;
    GraphBuilder builder(graph, mainGraph);
    std::string name = "a name that is too long to lie within its string";
    const std::string same = name;
    const ValueId value = builder.declare(name);
    name.assign(name.size(), 'x');

    EXPECT_EQ(builder.find(same), value);
    EXPECT_EQ(builder.find(name), std::nullopt);
}

TEST(GraphBuilder, FindsNamesOfEveryLengthAfterTheirValuesHaveMoved) {
    constexpr std::size_t longest = 80;
    Graph graph;
    GraphBuilder builder(graph, mainGraph);
    for (std::size_t length = 0; length <= longest; ++length) {
        ASSERT_TRUE(builder.bindNameIfNew(graph.add(Value{.name = std::string(length, 'n')})));
    }
    graph.values.reserve(2 * graph.values.capacity());

    for (std::size_t length = 0; length <= longest; ++length) {
        EXPECT_FALSE(builder.bindNameIfNew(graph.add(Value{.name = std::string(length, 'n')})));
        EXPECT_EQ(builder.find(std::string(length, 'n')), idAt<ValueId>(length));
    }
}

TEST(GraphBuilder, TellsKeysApartAsItsTableGrows) {
    // Among so many, some have the same hash.
    constexpr std::int64_t count = 150'000;
    Graph graph;
    GraphBuilder builder(graph, mainGraph);
    for (std::int64_t number = 0; number < count; ++number) {
        builder.declare(number);
        builder.declare(std::to_string(number));
    }

    for (std::int64_t number = 0; number < count; ++number) {
        ASSERT_EQ(builder.find(number), idAt<ValueId>(2 * number));
        ASSERT_EQ(builder.find(std::to_string(number)), idAt<ValueId>(2 * number + 1));
    }
    EXPECT_EQ(builder.find(count), std::nullopt);
}

TEST(GraphBuilder, MakesANewValueForEachWriteInPlace) {
    Graph graph;
    GraphBuilder builder(graph, mainGraph);
    builder.startNode(Numbers{7, -1}, Numbers{7});
    builder.startNode(Numbers{7}, Numbers{7, 8});
    builder.addOutput(7);

    EXPECT_THAT(graph.nodes[0].inputs, ElementsAre(ValueId{0}, noValue));
    EXPECT_THAT(graph.nodes[1].inputs, ElementsAre(ValueId{1}));
    EXPECT_THAT(graph.nodes[1].outputs, ElementsAre(ValueId{2}, ValueId{3}));
    EXPECT_THAT(graph.outputs, ElementsAre(ValueId{2}));
}

TEST(GraphBuilder, CapturesThroughEveryEnclosingGraph) {
    std::array<Graph, 3> graphs;
    GraphBuilder outer(graphs[0], GraphId{0});
    GraphBuilder middle(graphs[1], GraphId{1}, {}, &outer);
    GraphBuilder inner(graphs[2], GraphId{2}, {}, &middle);
    outer.declare("unused");
    const ValueId x = outer.declare("x");

    EXPECT_EQ(graphs[2][inner.use("x")].details->outer, Place::of(GraphId{0}, x));
    EXPECT_THAT(middle.captured(), ElementsAre(x));
    EXPECT_EQ(graphs[2][inner.declare("unused")].details->outer, std::nullopt);
}

TEST(GraphBuilder, KeepsEqualRecordsOnceUntilOneIsEdited) {
    Graph graph;
    GraphBuilder builder(graph, mainGraph);
    for (const char* type : {"Scale", "Scale", "Shift"}) {
        builder.add({.op = Operator{.type = type}, .scope = std::string("block")});
    }
    EXPECT_EQ(&*graph.nodes[0].op, &*graph.nodes[1].op);
    EXPECT_EQ(&*graph.nodes[0].scope, &*graph.nodes[2].scope);
    EXPECT_EQ(graph.nodes[2].op->type, "Shift");

    graph.nodes[1].op.edit().type = "Turn";
    EXPECT_EQ(graph.nodes[0].op->type, "Scale");
}

TEST(IdList, KeepsItsIdsThroughGrowthCopiesAndMoves) {
    IdList<NodeId> list;
    std::vector<NodeId> expected;
    for (std::size_t index = 0; index < 20; ++index) {
        list.push_back(idAt<NodeId>(index));
        expected.push_back(idAt<NodeId>(index));
        IdList<NodeId> copy = list;
        const IdList<NodeId> moved = std::move(copy);
        EXPECT_THAT(moved, testing::ElementsAreArray(expected));
    }
}

}  // namespace

}  // namespace netloupe::test
