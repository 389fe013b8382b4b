#include <algorithm>
#include <random>

#include "app/layout_worker/worker_pool.h"
#include "core/layout/nested_layout.h"
#include "core/layout/spreading.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;

struct LayoutSketch : LayoutProblem {
    LayoutSketch() {
        measureConnector = [](const Connector&) { return Size{60, 18}; };
    }
    Index box(std::initializer_list<Index> sources = {}, Size size = {64, 26}) {
        boxes.push_back(size);
        for (const Index source : sources) {
            link(source, countOf(boxes) - 1);
        }
        return countOf(boxes) - 1;
    }
    void link(Index from, Index to) { links.push_back({from, to, from, {}}); }
    Index chain(Index from, int length) {
        for (int i = 0; i < length; ++i) {
            from = box({from});
        }
        return from;
    }
    Index residualBlock(Index from) { return box({from, box({chain(from, 4), chain(from, 6)})}); }
};

LayoutSketch randomSketch(unsigned seed) {
    std::mt19937 random(seed);
    const auto below = [&](Index limit) { return static_cast<Index>(random() % limit); };
    LayoutSketch sketch;
    sketch.direction = seed % 3 == 0 ? Direction::Right : Direction::Down;
    for (Index box = 0, count = 5 + below(seed % 2 == 0 ? 60 : 500); box < count; ++box) {
        sketch.box({}, {56.0 + 8 * below(12), 26.0 + 16 * below(4)});
        for (Index links = box == 0 || below(25) == 0 ? 0 : 1 + below(2); links > 0; --links) {
            sketch.link(box - 1 - below(std::min(box, below(12) == 0 ? box : 4)), box);
        }
    }
    return sketch;
}

SpatialIndex indexOver(const std::vector<Rect>& rects) {
    std::vector<SpatialIndex::Entry> entries;
    std::ranges::for_each(rects, [&](const Rect& rect) { entries.push_back({rect, countOf(entries)}); });
    return SpatialIndex(entries);
}

void expectReadable(const LayoutProblem& problem, const Layout& layout) {
    std::vector<Rect> rects = layout.boxes;
    std::ranges::transform(layout.connectors, std::back_inserter(rects), &Connector::rect);
    const SpatialIndex index = indexOver(rects);
    const Rect whole = Rect{0, 0, layout.size.width, layout.size.height}.grown(0.01);
    for (const Rect& rect : rects) {
        ASSERT_EQ(index.within(rect).size(), 1) << "boxes overlap";
        ASSERT_TRUE(whole.contains(rect.corner()) && whole.contains({rect.right(), rect.bottom()}));
    }
    for (Index link = 0; link < problem.links.size(); ++link) {
        const Route& route = layout.routes[link];
        const Rect& source = route.connector == noIndex ? layout.boxes[problem.links[link].from]
                                                        : layout.connectors[route.connector].rect;
        ASSERT_TRUE(source.grown(0.5).contains(route.path.start()));
        ASSERT_TRUE(layout.boxes[problem.links[link].to].grown(0.5).contains(route.path.end()));
        for (Index curve = 0; curve < route.path.curveCount(); ++curve) {
            const Rect extent = route.path.curve(curve).bounds();
            for (const Index box : index.within(extent)) {
                ASSERT_FALSE(rects[box].grown(-1).intersects(extent)) << "link " << link << " runs through a box";
            }
        }
    }
}

TEST(Layout, RandomGraphsFlowOneWayWithNothingInTheWay) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        const LayoutSketch sketch = randomSketch(seed);
        const Layout layout = layOut(sketch, placeWithWorker);
        EXPECT_EQ(layout.fallbackPieces, 0);
        expectReadable(sketch, layout);
        for (const Route& route : layout.routes) {
            const Point way = route.path.end() - route.path.start();
            ASSERT_GT(sketch.direction == Direction::Down ? way.y : way.x, 0);
        }
    }
}

TEST(Layout, IsTheSameEveryTime) {
    const LayoutSketch sketch = randomSketch(7);
    const Layout first = layOut(sketch, placeWithWorker);
    const auto eachInAFreshWorker = [](std::span<const Piece> pieces) {
        std::vector<Placement> placements;
        for (const Piece& piece : pieces) {
            placements.push_back(WorkerPool(workerPath).place({&piece, 1}, {})[0]);
        }
        return placements;
    };
    EXPECT_TRUE(first.boxes == layOut(sketch, eachInAFreshWorker).boxes);
}

TEST(Layout, StaysReadableWithoutGraphviz) {
    const LayoutSketch sketch = randomSketch(5);
    const Layout layout =
        layOut(sketch, [](std::span<const Piece> pieces) { return std::vector<Placement>(pieces.size()); });
    EXPECT_GT(layout.fallbackPieces, 0);
    expectReadable(sketch, layout);
}

TEST(Layout, LaysOutRepeatedBlocksOnceAndWithoutDrift) {
    LayoutSketch sketch;
    std::vector<Index> ends{sketch.box()};
    for (int i = 0; i < 300; ++i) {
        ends.push_back(sketch.residualBlock(ends.back()));
    }
    std::size_t asked = 0;
    const Layout layout = layOut(sketch, [&](std::span<const Piece> pieces) {
        asked += pieces.size();
        return placeWithWorker(pieces);
    });
    EXPECT_LE(asked, 3);
    EXPECT_EQ(layout.boxes[ends[10]].x, layout.boxes[ends[290]].x);
}

TEST(Layout, PutsParallelBranchesSideBySide) {
    LayoutSketch sketch;
    const Index start = sketch.box();
    const Index left = sketch.chain(start, 700);
    const Index right = sketch.chain(start, 700);
    sketch.box({left, right});
    const Layout layout = layOut(sketch, placeWithWorker);
    const bool firstOnLeft = layout.boxes[left].x < layout.boxes[right].x;
    for (Index back = 0; back < 700; ++back) {
        ASSERT_EQ(layout.boxes[left - back].y, layout.boxes[right - back].y);
        ASSERT_EQ(layout.boxes[left - back].x < layout.boxes[right - back].x, firstOnLeft) << "they cross at a seam";
    }
}

TEST(Layout, DrawsALoneSkipButCutsAMaskThatFeedsEveryLayer) {
    LayoutSketch sketch;
    const Index start = sketch.box();
    const Index mask = sketch.box();
    Index last = start;
    for (int layer = 0; layer < 40; ++layer) {
        last = sketch.box({sketch.chain(last, 20), mask});
    }
    sketch.box({last, start});
    const Layout layout = layOut(sketch, placeWithWorker);
    expectReadable(sketch, layout);
    EXPECT_EQ(layout.routes.back().connector, noIndex);
    ASSERT_EQ(std::ranges::count(layout.connectors, false, &Connector::atSource), 39);
    EXPECT_EQ(std::ranges::find(layout.connectors, true, &Connector::atSource)->links.size(), 39);
}

TEST(Layout, RunsTheMainPathStraightPastResidualLinks) {
    LayoutSketch sketch;
    std::vector<Index> path{sketch.box()};
    for (int block = 0; block < 30; ++block) {
        const Index start = path.back();
        for (int i = 0; i < 2 + block % 3; ++i) {
            path.push_back(sketch.box({path.back()}, {64.0 + 80 * i, 26}));
        }
        path.push_back(sketch.box({block % 4 == 0 ? sketch.box({start}, {200, 26}) : start, path.back()}));
    }
    const Layout layout = layOut(sketch, placeWithWorker);
    expectReadable(sketch, layout);
    for (const Index box : path) {
        ASSERT_EQ(layout.boxes[box].centre().x, layout.axis) << box;
    }
}

TEST(Layout, TakesThePathWithTheMostLayersAsTheMainOne) {
    LayoutSketch sketch;
    const Index start = sketch.box();
    const Index layer = sketch.box({start});
    const Index end = sketch.box({layer, sketch.chain(start, 5)});
    sketch.layers.resize(sketch.boxes.size());
    sketch.layers[layer] = 1;
    const Layout layout = layOut(sketch, placeWithWorker);
    for (const Index box : {start, layer, end}) {
        EXPECT_EQ(layout.boxes[box].centre().x, layout.axis);
    }
}

TEST(Layout, RunsTheMainPathStraightThroughLopsidedFrames) {
    LayoutSketch sketch;
    std::vector<Index> path{sketch.box()};
    std::vector<Index> parents{noIndex};
    for (int block = 0; block < 3; ++block) {
        const Index frame = sketch.box();
        parents.push_back(noIndex);
        const Index start = sketch.box({path.back()});
        const Index side = sketch.box({start}, {300.0 - 100 * block, 26});
        path.insert(path.end(), {start, sketch.box({sketch.chain(start, 2), side})});
        parents.resize(sketch.boxes.size(), frame);
    }
    path.push_back(sketch.box({path.back(), path.front()}));
    parents.push_back(noIndex);
    const Layout layout = layOutNested(sketch, parents, placeWithWorker);
    for (const Index box : path) {
        EXPECT_EQ(layout.boxes[box].centre().x, layout.boxes[0].centre().x) << box;
    }
}

TEST(Layout, CutsWhatABackwardPassReadsFromAnotherFrameButKeepsTheMainPath) {
    LayoutSketch sketch;
    std::vector<Index> forward{sketch.box()};
    const Index firstFrame = sketch.box();
    for (int step = 0; step < 300; ++step) {
        forward.push_back(sketch.box({forward.back()}));
    }
    const Index secondFrame = sketch.box();
    Index backward = sketch.box({forward.back()});
    const Index turn = countOf(sketch.links) - 1;
    for (auto saved = forward.rbegin() + 1; saved != forward.rend(); ++saved) {
        backward = sketch.box({backward, *saved});
    }
    std::vector<Index> parents{noIndex, noIndex};
    parents.resize(secondFrame, firstFrame);
    parents.push_back(noIndex);
    parents.resize(sketch.boxes.size(), secondFrame);

    const Layout layout = layOutNested(sketch, parents, placeWithWorker);
    EXPECT_EQ(layout.fallbackPieces, 0);
    EXPECT_EQ(layout.routes[turn].connector, noIndex);
    ASSERT_GT(layout.connectors.size(), 500);
    for (const Connector& connector : layout.connectors) {
        const Link& link = sketch.links[connector.links[0]];
        const Index frame = parents[connector.atSource ? link.from : link.to];
        ASSERT_TRUE(frame == noIndex || layout.boxes[frame].united(connector.rect) == layout.boxes[frame]);
    }
    Layout withoutFrames = layout;
    withoutFrames.boxes[firstFrame] = {0, 0, 0, 0};
    withoutFrames.boxes[secondFrame] = {1, 0, 0, 0};
    expectReadable(sketch, withoutFrames);
}

TEST(Layout, ASmallGraphGetsConnectorsOnlyIfItIsATangle) {
    for (const Index saved : {30, 48}) {
        LayoutSketch sketch;
        Index last = sketch.chain(sketch.box(), static_cast<int>(saved));
        for (Index source = saved; source-- > 0;) {
            last = sketch.box({last, source});
        }
        const Layout layout = layOut(sketch, placeWithWorker);
        EXPECT_EQ(layout.connectors.empty(), saved == 30);
        EXPECT_EQ(layout.fallbackPieces, 0);
        expectReadable(sketch, layout);
    }
}

TEST(Layout, PacksAFrameOfManySourcesThatFeedAChain) {
    LayoutSketch sketch;
    const Index frame = sketch.box();
    constexpr Index count = 800;
    for (Index source = 0; source < count; ++source) {
        sketch.box();
    }
    Index last = sketch.box();
    for (Index source = 1; source <= count; ++source) {
        last = sketch.box({last, source});
    }
    std::vector<Index> parents(sketch.boxes.size(), noIndex);
    std::fill_n(parents.begin() + 1, count, frame);

    const Layout layout = layOutNested(sketch, parents, placeWithWorker);
    EXPECT_EQ(layout.fallbackPieces, 0);
    EXPECT_LT(layout.boxes[frame].width, 5 * layout.boxes[frame].height);
}

TEST(Layout, TheMainPathEntersAFrameFromItsDeepestInput) {
    LayoutSketch sketch;
    const Index early = sketch.box();
    const Index late = sketch.chain(early, 5);
    const Index frame = sketch.box();
    const Index longerHead = sketch.chain(early, 2);
    const Index lastHead = sketch.box({late});
    sketch.box({longerHead, lastHead});
    sketch.layers.assign(sketch.boxes.size(), 1);
    std::vector<Index> parents(frame + 1, noIndex);
    parents.resize(sketch.boxes.size(), frame);
    const Layout layout = layOutNested(sketch, parents, placeWithWorker);
    for (const Index box : {late, lastHead}) {
        EXPECT_EQ(layout.boxes[box].centre().x, layout.boxes[early].centre().x);
    }
}

TEST(Layout, PutsInputsAndWhatPreparesThemInTheOrderOfAFramesPorts) {
    for (const Index prepared : {noIndex, Index{0}, Index{1}, Index{3}}) {
        std::array<Index, 4> order{0, 1, 2, 3};
        do {
            LayoutSketch sketch;
            sketch.boxes.resize(order.size(), {64, 26});
            std::array<Index, 4> sources{0, 1, 2, 3};
            if (prepared != noIndex) {
                sources[prepared] = sketch.box({prepared});
            }
            const Index frame = sketch.box();
            std::vector<Index> users;
            std::ranges::transform(order, std::back_inserter(users), [&](Index i) { return sketch.box({sources[i]}); });
            sketch.box({users[0], users[1], users[2], users[3]});
            std::vector<Index> parents(frame + 1, noIndex);
            parents.resize(sketch.boxes.size(), frame);
            const Layout layout = layOutNested(sketch, parents, placeWithWorker);
            for (std::size_t i = 1; i < order.size(); ++i) {
                ASSERT_EQ(layout.boxes[order[i - 1]].x < layout.boxes[order[i]].x,
                          layout.boxes[users[i - 1]].x < layout.boxes[users[i]].x);
            }
        } while (std::ranges::next_permutation(order).found);
    }
}

TEST(Layout, FollowsTheActivationsRatherThanTheMask) {
    for (const Index stream : {0, 1}) {
        LayoutSketch sketch;
        sketch.box({sketch.box(), sketch.box()});
        sketch.links[stream].keepsShape = true;
        const Layout layout = layOut(sketch, placeWithWorker);
        EXPECT_EQ(layout.routes[stream].path.bounds().width, 0);
    }
}

TEST(Layout, KeepsAHeadBesideWhatFeedsIt) {
    LayoutSketch sketch;
    const Index early = sketch.chain(sketch.box(), 5);
    const Index late = sketch.chain(early, 40);
    const Index scores = sketch.box({early});
    const Index weight = sketch.box();
    const Index places = sketch.box({early, weight});
    sketch.box({sketch.chain(scores, 2), sketch.chain(places, 2), sketch.chain(late, 3)});
    sketch.layers.assign(sketch.boxes.size(), 1);
    const Layout layout = layOut(sketch, placeWithWorker);
    expectReadable(sketch, layout);
    EXPECT_EQ(layout.boxes[scores].y, layout.boxes[early + 1].y);
    EXPECT_EQ(layout.boxes[places].y, layout.boxes[early + 1].y);
    EXPECT_EQ(layout.boxes[weight].y, layout.boxes[early].y);
}

TEST(Layout, KeepsSideInputsWithinTheBlocksThatUseThem) {
    LayoutSketch sketch;
    const Index encoded = sketch.chain(sketch.box(), 3);
    const Index mask = sketch.box({0});
    Index last = encoded;
    std::vector<std::array<Index, 3>> rows;
    for (int block = 0; block < 4; ++block) {
        rows.push_back({sketch.chain(last, 20), sketch.box({encoded}), sketch.box({mask})});
        last = sketch.box({rows.back()[0], rows.back()[1], rows.back()[2]});
    }
    sketch.layers.assign(sketch.boxes.size(), 1);
    sketch.layers[mask] = 0;
    std::ranges::for_each(rows, [&](const auto& row) { sketch.layers[row[2]] = 0; });
    const Layout layout = layOut(sketch, placeWithWorker);
    for (const auto& [query, projection, maskPart] : rows) {
        EXPECT_EQ(layout.boxes[projection].y, layout.boxes[query].y);
        EXPECT_EQ(layout.boxes[maskPart].y, layout.boxes[query].y);
    }
}

TEST(Layout, FitsATransformerBlockIntoAWindow) {
    LayoutSketch sketch;
    const auto card = [&](std::initializer_list<Index> sources) { return sketch.box(sources, {240, 50}); };
    const Index input = sketch.box();
    const Index frame = sketch.box();
    const Index norm = card({input});
    const Index attention = card({card({card({norm})}), card({card({norm})}), card({norm})});
    const Index middle = sketch.box({input, card({attention})});
    const Index secondNorm = card({middle});
    sketch.box({sketch.box({middle, card({sketch.box({card({secondNorm}), card({secondNorm})})})})});
    std::ranges::for_each(sketch.links, [](Link& link) { link.label = {70, 13}; });
    std::vector<Index> parents(sketch.boxes.size(), frame);
    parents[input] = parents[frame] = parents.back() = noIndex;
    EXPECT_LE(layOutNested(sketch, parents, placeWithWorker).boxes[frame].height, 900);
}

TEST(Layout, DrawsCyclesAndLoops) {
    LayoutSketch sketch;
    const Index first = sketch.box({sketch.box()});
    const Index last = sketch.chain(first, 3);
    sketch.link(last, last);
    sketch.link(last, first);
    const Layout layout = layOut(sketch, placeWithWorker);
    expectReadable(sketch, layout);
    EXPECT_GT(layout.routes.back().path.start().y, layout.routes.back().path.end().y);
}

TEST(Layout, PacksIslandsIntoABlock) {
    LayoutSketch sketch;
    for (int island = 0; island < 400; ++island) {
        sketch.box({sketch.box()});
    }
    const Layout layout = layOut(sketch, placeWithWorker);
    expectReadable(sketch, layout);
    EXPECT_LT(layout.size.width, 4 * layout.size.height);
    EXPECT_LT(layout.size.height, 4 * layout.size.width);
}

TEST(Layout, OfNothingIsEmpty) {
    EXPECT_EQ(layOut({}, placeWithWorker).size, Size());
}

TEST(Layout, SpreadingMovesOnlyWhatOverlaps) {
    std::vector<double> positions{-100, 0, 2, 100};
    layout::spreadApart(positions, std::vector(4, 10.0));
    EXPECT_THAT(positions, ElementsAre(-100, -4, 6, 100));
}

}  // namespace
}  // namespace netloupe::test
