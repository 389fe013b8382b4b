#include <QComboBox>
#include <QTest>

#include "app/window/panels/search_panel.h"
#include "tests/app/small_models.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

using BackAndForward = WindowTest;

TEST_F(BackAndForward, EntersSubgraphsAndFollowsOuterValuesAndGoesBack) {
    openOnnx(branchingGraph);
    click(headerOf(boxOfNode("choice")) + QPoint(0, 28));
    ASSERT_EQ(scene().graphId, GraphId{1});
    click(headerOf(boxTitled("a")));
    EXPECT_THAT(panelText(), HasSubstr("Outer value"));
    clickLink("Abs");
    EXPECT_EQ(selectedName(), "before");
    press(Qt::Key_Left, Qt::AltModifier);
    EXPECT_EQ(scene().graphId, GraphId{1});
    press(Qt::Key_Right, Qt::AltModifier);
    EXPECT_EQ(selectedName(), "before");
    QTest::keyClick(named<QComboBox>("Graphs"), Qt::Key_Down);
    settle();
    EXPECT_EQ(scene().graphId, GraphId{1});
}

TEST_F(BackAndForward, BackRestoresGroupsViewAndSelectionWithoutHavingKeptTheScene) {
    open(samplePath);
    press(Qt::Key_1, Qt::AltModifier);
    clickNode("/mixed/Concat");
    turnWheel({200, 200}, 2);
    const OpenGroups groups = scene().open;
    const Viewport place = canvas().view();
    const std::weak_ptr<const Scene> left = canvas().scene();

    view().search().begin("/encoder/layers.4/mlp/Gelu");
    settle();
    ASSERT_NE(scene().open, groups);
    await([&] { return left.expired(); });
    view().explorer().goBack();
    settle();

    EXPECT_EQ(scene().open, groups);
    EXPECT_EQ(canvas().view(), place);
    EXPECT_EQ(canvas().selection().box, boxOfNode("/mixed/Concat"));
    view().explorer().goForward();
    settle();
    EXPECT_EQ(selectedName(), "/encoder/layers.4/mlp/Gelu");
}

TEST_F(BackAndForward, QuickStepsBackAddUpAndACancelledOneLosesNothing) {
    openOnnx(branchingGraph);
    Explorer& explorer = view().explorer();
    for (const Place& place : {Place::of(mainGraph, NodeId{0}), Place::of(mainGraph, NodeId{1}), Place{GraphId{1}}}) {
        explorer.goTo(place);
        settle();
    }

    explorer.goBack();
    explorer.cancel();
    settle();
    EXPECT_EQ(scene().graphId, GraphId{1});
    EXPECT_FALSE(explorer.canGoForward());

    explorer.goBack();
    explorer.goBack();
    settle();
    EXPECT_EQ(selectedName(), "before");
    press(Qt::Key_Right, Qt::AltModifier);
    EXPECT_EQ(selectedName(), "aside");
}

}  // namespace
}  // namespace netloupe::test
