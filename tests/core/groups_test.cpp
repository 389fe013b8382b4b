#include <algorithm>
#include <random>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

std::string nodeText(const std::string& type, const std::string& name, const std::vector<std::string>& inputs,
                     const std::string& output) {
    return fmt::format(R"(node {{ op_type: "{}" name: "{}" input: ["{}"] output: "{}" }})", type, name,
                       fmt::join(inputs, "\", \""), output);
}

/// Residual layers, in which the one at `oddOne` has another activation.
ModelPtr layeredModel(int layers, bool named, int oddOne = -1) {
    std::string graph = R"(input { name: "x0" })";
    for (int i = 0; i < layers; ++i) {
        const auto name = [&](const char* rest) { return named ? fmt::format("/model/layers.{}/{}", i, rest) : ""; };
        const auto value = [&](const char* stem, int shift = 0) { return stem + std::to_string(i + shift); };
        graph += nodeText("Softmax", name("attention/a"), {value("x")}, value("a")) +
                 nodeText("MatMul", name("attention/b"), {value("a"), value("x")}, value("b")) +
                 nodeText(i == oddOne ? "Tanh" : "Relu", name("mlp/c"), {value("b")}, value("c")) +
                 nodeText("Neg", name("mlp/d"), {value("c")}, value("d")) +
                 nodeText("Add", name("Add"), {value("d"), value("x")}, value("x", 1));
    }
    return onnxModel(graph + fmt::format(R"(output {{ name: "x{}" }})", layers));
}

ModelPtr randomModel(std::mt19937& random) {
    const auto below = [&](std::size_t limit) { return random() % limit; };
    std::string graph = R"(input { name: "v0" } initializer { name: "w" data_type: 1 float_data: 1 })";
    const std::size_t count = 4 + below(below(4) == 0 ? 300 : 50);
    std::string scope;
    for (std::size_t i = 1; i <= count; ++i) {
        if (below(3) == 0) {
            scope.clear();
            for (std::size_t depth = below(4); depth > 0; --depth) {
                scope += fmt::format("/m.{}", below(3));
            }
        }
        std::vector<std::string> inputs;
        for (std::size_t n = 1 + below(2); n > 0; --n) {
            inputs.push_back(below(9) == 0
                                 ? "w"
                                 : fmt::format("v{}", i - 1 - below(std::min<std::size_t>(i, below(8) == 0 ? i : 3))));
        }
        graph += nodeText(std::array{"Add", "Conv", "Relu", "Shape"}[below(4)], scope.empty() ? "" : scope + "/n",
                          inputs, fmt::format("v{}", i));
        graph += i == count || below(15) == 0 ? fmt::format(R"(output {{ name: "v{}" }})", i) : "";
    }
    return onnxModel(graph);
}

std::vector<std::string> groupTitles(const Scene& scene) {
    std::vector<std::string> titles;
    for (const Box& box : scene.boxes) {
        if (box.kind == BoxKind::Group) {
            titles.push_back(box.title);
        }
    }
    return titles;
}

bool encloses(const Scene& scene, Index frame, Index box) {
    while (box != noIndex && box != frame) {
        box = scene.boxes[box].parent;
    }
    return box == frame;
}

void expectEachNodeOnce(const Scene& scene) {
    std::vector<int> shown(scene.graph().nodes.size());
    for (const Box& box : scene.boxes) {
        std::ranges::for_each(box.folded, [&](NodeId node) { ++shown[indexOf(node)]; });
        if (box.kind == BoxKind::Node) {
            ++shown[indexOf(box.node)];
        }
    }
    for (std::size_t node = 0; node < shown.size(); ++node) {
        const Box& box = scene.boxes.at(scene.boxOfMember[node]);
        ASSERT_EQ(shown[node], box.kind == BoxKind::Group ? 0 : 1) << "node " << node;
        const NodeId card = scene.flat->boxes[scene.flat->boxOfMember[node]].node;
        ASSERT_TRUE(box.kind != BoxKind::Group ||
                    scene.groups->contains(box.group, scene.groups->groupOfMember[indexOf(card)]));
    }
}

void expectEachEdgeOnce(const Scene& scene) {
    std::multiset<std::tuple<Index, Index, ValueId>> drawn;
    for (const Edge& edge : scene.edges) {
        for (const ValueId value : edge.values) {
            if (scene.graph()[value].producer != noNode && scene.boxes[edge.to].kind != BoxKind::Output) {
                drawn.emplace(edge.from, edge.to, value);
            }
        }
    }
    std::set<std::tuple<Index, Index, ValueId>> needed;
    for (const Edge& edge : scene.flat->edges) {
        const NodeId source = scene.flat->boxes[edge.from].node;
        const NodeId target = scene.flat->boxes[edge.to].node;
        if (source != noNode && target != noNode &&
            scene.boxOfMember[indexOf(source)] != scene.boxOfMember[indexOf(target)]) {
            needed.emplace(scene.boxOfMember[indexOf(source)], scene.boxOfMember[indexOf(target)], edge.values[0]);
        }
    }
    ASSERT_TRUE(std::ranges::equal(drawn, needed));
}

void expectClearGeometry(const Scene& scene) {
    for (Index one = 0; one < scene.boxes.size(); ++one) {
        const Rect rect = scene.boxes[one].rect;
        for (Index other = 0; other < one; ++other) {
            const Rect outer = scene.boxes[other].rect;
            ASSERT_TRUE(encloses(scene, other, one) ? outer.united(rect) == outer : !outer.intersects(rect))
                << one << " and " << other;
        }
    }
    for (const Edge& edge : scene.edges) {
        const Point way = edge.path.end() - edge.path.start();
        ASSERT_GT(scene.options.direction == Direction::Down ? way.y : way.x, 0) << "closing a group has made a cycle";
        ASSERT_TRUE(scene.boxes[edge.connector != noIndex ? edge.connector : edge.from].rect.grown(1).contains(
            edge.path.start()));
        ASSERT_TRUE(scene.boxes[edge.to].rect.grown(1).contains(edge.path.end()));
        for (Index curve = 0; curve < edge.path.curveCount(); ++curve) {
            const Rect extent = edge.path.curve(curve).bounds();
            for (const Index box : scene.boxIndex.within(extent)) {
                ASSERT_FALSE(scene.boxes[box].rect.grown(-1).intersects(extent)) << "an edge runs through box " << box;
            }
        }
    }
}

TEST(Groups, RepresentEveryNodeAndEdgeOnceInAnyState) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const ViewOptions options{.direction = seed % 3 == 0 ? Direction::Right : Direction::Down,
                                  .foldConstants = seed % 4 == 1,
                                  .foldShapes = seed % 5 == 1};
        SceneRequest request = *sceneOf({randomModel(random), mainGraph, options, {Grouping::Depth, 0}});
        for (const unsigned openOfThree : {0, 1, 2, 3}) {
            std::generate(request.open.begin() + 1, request.open.end(), [&] { return random() % 3 < openOfThree; });
            const ScenePtr scene = sceneOf(request);
            expectEachNodeOnce(*scene);
            expectEachEdgeOnce(*scene);
            expectClearGeometry(*scene);
            ASSERT_FALSE(HasFailure());
        }
    }
}

TEST(Groups, AutoLeavesSmallModelsFlatAndStacksLayers) {
    EXPECT_EQ(sceneOf(SceneRequest{layeredModel(8, true)})->groups, nullptr);
    // The stack is all there is, so it is open.
    const ScenePtr overview = sceneOf(SceneRequest{layeredModel(100, true)});
    EXPECT_EQ(overview->groups->groups.at(1).title(), "layers.0 to 99, ×100");
    EXPECT_EQ(std::ranges::count(overview->boxes, BoxKind::Group, &Box::kind), 100);
}

TEST(Groups, StackOnlyWhatIsReallyTheSame) {
    EXPECT_THAT(groupTitles(*sceneOf(SceneRequest{layeredModel(100, true, 40)})),
                ElementsAre("layers.0 to 39, ×40", "layers.40", "layers.41 to 99, ×59"));
}

TEST(Groups, FindRepeatedBlocksWithoutNames) {
    const SceneRequest closed{.model = layeredModel(100, false), .grouping = {Grouping::Depth, 0}};
    EXPECT_THAT(groupTitles(*sceneOf(closed)), ElementsAre("MatMul + Add + …, ×100"));
}

TEST(Groups, SplitAScopeThatAPathLeavesAndTakeInNodesWithoutOne) {
    const ModelPtr model = onnxModel(nodeText("Neg", "/a/1", {"x"}, "p") + nodeText("Neg", "/a/2", {"p"}, "q") +
                                     nodeText("Neg", "/Neg", {"q"}, "r") + nodeText("Neg", "helper", {"r"}, "s") +
                                     nodeText("Neg", "/a/3", {"s"}, "t"));
    const GroupTree tree = buildGroupTree(*model, mainGraph);
    std::vector<std::string> homes;
    std::ranges::transform(tree.groupOfMember, std::back_inserter(homes),
                           [&](GroupId group) { return tree.pathOf(group); });
    EXPECT_THAT(homes, ElementsAre("a", "a", "", "a (2)", "a (2)"));
}

}  // namespace
}  // namespace netloupe::test
