#include "core/diagram/wrapping.h"

#include <map>
#include <random>

#include <fmt/format.h>

#include "tests/support/models.h"

namespace netloupe::test {
namespace {

struct EvenLetters : TextMetrics {
    double widthOf(std::string_view text, TextStyle) const override { return 7.0 * countOf(text); }
};

ScenePtr wrapped(const ScenePtr& scene, Aspect aspect = {16, 9}) {
    return wrapScene(*scene, aspect, EvenLetters());
}

/// Node i makes the value v(i + 1) from v(i), and from any other that `skips` names for it.
ModelPtr chainWithSkips(int length, const std::map<int, int>& skips = {}) {
    std::string graph = R"(input { name: "v0" })";
    for (int i = 0; i < length; ++i) {
        graph += fmt::format(R"(node {{ op_type: "Sum" name: "/b{}/c{}/n{}" input: ["v{}", "v{}"] output: "v{}" }})",
                             i / 40, i / 8, i, i, skips.contains(i) ? skips.at(i) : i, i + 1);
    }
    return onnxModel(graph);
}

std::vector<std::string> tagTitles(const Scene& scene) {
    std::vector<std::string> titles;
    for (const Box& box : scene.boxes) {
        if (box.isContinuation && box.kind == BoxKind::Connector) {
            titles.push_back(box.title);
        }
    }
    return titles;
}

bool encloses(const Rect& outer, const Rect& inner) {
    return outer.united(inner) == outer;
}

void expectBoxesInOrder(const Scene& scene) {
    for (const Box& box : scene.boxes) {
        ASSERT_TRUE(encloses(scene.bounds(), box.rect)) << box.title;
        ASSERT_TRUE(box.parent == noIndex || encloses(scene.boxes[box.parent].rect, box.rect)) << box.title;
        if (box.kind == BoxKind::Frame) {
            ASSERT_LE(box.titleWidth, box.rect.width) << box.title;
            continue;
        }
        ASSERT_EQ(scene.boxIndex.within(box.rect).size(), 1) << box.title;
        std::size_t depth = 0;
        for (Index frame = box.parent; frame != noIndex; frame = scene.boxes[frame].parent) {
            ++depth;
        }
        ASSERT_EQ(scene.frameIndex.within(box.rect).size(), depth) << box.title << " lies in a stranger's frame";
    }
}

void expectPathJoins(const Scene& scene, const Path& path, Index from, Index to) {
    ASSERT_TRUE(scene.boxes[from].rect.grown(1).contains(path.start()));
    ASSERT_TRUE(scene.boxes[to].rect.grown(1).contains(path.end()));
    for (const Point point : path.flattened()) {
        for (const Index box : scene.boxIndex.within({point.x, point.y, 0, 0})) {
            ASSERT_FALSE(scene.boxes[box].rect.grown(-1).contains(point));
        }
    }
}

/// By its path, or from its tag by a stem that ends in the same letter.
void expectEveryEdgeCanBeFollowed(const Scene& scene) {
    std::map<std::string, Index> sourceOfLetter;
    for (const Stem& stem : scene.stems) {
        expectPathJoins(scene, stem.path, stem.from, stem.connector);
        if (const Box& tag = scene.boxes[stem.connector]; tag.isContinuation) {
            ASSERT_EQ(sourceOfLetter.emplace(tag.title, stem.from).first->second, stem.from) << tag.title;
        }
    }
    for (const Edge& edge : scene.edges) {
        const Index start = edge.connector == noIndex ? edge.from : edge.connector;
        expectPathJoins(scene, edge.path, start, edge.to);
        if (scene.boxes[start].isContinuation) {
            ASSERT_EQ(sourceOfLetter.at(scene.boxes[start].title), edge.from);
        }
    }
}

TEST(Wrapping, RandomGraphsStayWholeAndReadable) {
    constexpr std::array aspects{Aspect{16, 9}, Aspect{70, 99}, Aspect{5, 1}};
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        std::map<int, int> skips;
        for (int node = 2; node < 240; node += 1 + static_cast<int>(random() % 6)) {
            skips[node] = node - 1 - static_cast<int>(random() % std::min(node, random() % 8 == 0 ? node : 6));
        }
        const ScenePtr whole = sceneOf({chainWithSkips(240, skips),
                                        mainGraph,
                                        {.direction = seed % 2 == 0 ? Direction::Down : Direction::Right},
                                        seed % 4 < 2 ? Grouping{Grouping::None} : Grouping{Grouping::Depth, 9}});
        const Aspect aspect = aspects[seed % aspects.size()];
        const ScenePtr scene = wrapped(whole, aspect);
        EXPECT_EQ(scene->size.width * aspect.height, scene->size.height * aspect.width);
        EXPECT_FALSE(tagTitles(*scene).empty());
        expectBoxesInOrder(*scene);
        expectEveryEdgeCanBeFollowed(*scene);
    }
}

TEST(Wrapping, FillsThePicture) {
    const ScenePtr whole = sceneOf(chainWithSkips(600));
    const ScenePtr scene = wrapped(whole);
    EXPECT_LT(scene->size.width * scene->size.height, 1.3 * whole->size.width * whole->size.height);
}

TEST(Wrapping, CutsBetweenResidualBlocks) {
    std::map<int, int> skips;
    for (int node = 3; node < 200; node += 4) {
        skips[node] = node - 3;
    }
    const ScenePtr scene = wrapped(sceneOf(chainWithSkips(200, skips)));
    for (const Stem& stem : scene->stems) {
        EXPECT_EQ(indexOf(scene->boxes[stem.from].node) % 4, 3);
    }
    EXPECT_GT(scene->stems.size(), 3);
}

TEST(Wrapping, AValueThatSkipsColumnsHasTagsOnlyWhereItIsMadeAndUsed) {
    const ScenePtr scene = wrapped(sceneOf(chainWithSkips(200, {{199, 1}})));
    const std::vector<std::string> titles = tagTitles(*scene);
    ASSERT_GT(titles.size(), 8);
    for (const std::string& title : titles) {
        EXPECT_EQ(std::ranges::count(titles, title), 2) << title;
    }
    expectEveryEdgeCanBeFollowed(*scene);
}

TEST(Wrapping, ContinuesAFrameThatIsTallerThanAColumn) {
    const ScenePtr scene = wrapped(sceneOf({chainWithSkips(200), mainGraph, {}, {Grouping::Depth, 9}}));
    EXPECT_TRUE(std::ranges::any_of(scene->boxes,
                                    [](const Box& box) { return box.kind == BoxKind::Frame && box.isContinuation; }));
    expectBoxesInOrder(*scene);
}

TEST(Wrapping, FollowsAnEdgeThatRunsBack) {
    const ScenePtr scene = wrapped(sceneOf(chainWithSkips(60, {{2, 55}})));
    expectBoxesInOrder(*scene);
    expectEveryEdgeCanBeFollowed(*scene);
}

TEST(Wrapping, OnlyPadsWhatIsShortOrEmpty) {
    for (const ModelPtr& model : {chainWithSkips(6), onnxModel("")}) {
        const ScenePtr scene = wrapped(sceneOf(model));
        EXPECT_THAT(tagTitles(*scene), testing::IsEmpty());
        EXPECT_EQ(scene->size.width * 9, scene->size.height * 16);
    }
}

TEST(Aspect, IsReadInLowestTerms) {
    EXPECT_EQ(parseAspect("1920:1080"), (Aspect{16, 9}));
    EXPECT_EQ(parseAspect("1.85:1"), (Aspect{37, 20}));
    for (const char* text : {"", "16", "16:", ":9", "0:1", "-4:3", "16:9:1", "16x9", "nan:1", "1e9:1e9", "101:1"}) {
        EXPECT_EQ(parseAspect(text), std::nullopt) << text;
    }
}

}  // namespace
}  // namespace netloupe::test
