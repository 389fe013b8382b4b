#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QHelpEvent>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QTest>
#include <QToolTip>
#include <QTreeView>
#include <algorithm>

#include <fmt/format.h>

#include "app/render/qt_types.h"
#include "app/window/canvas/minimap.h"
#include "app/window/panels/search_panel.h"
#include "tests/app/window_driver.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string branchingGraph = R"(
    input { name: "c" } input { name: "x" } input { name: "unused" }
    node { op_type: "Abs" name: "before" input: "x" output: "a" }
    node { op_type: "Exp" name: "aside" input: "unused" output: "e" }
    node { op_type: "If" name: "choice" input: "c" output: "y" attribute { name: "then_branch" type: GRAPH g { name: "yes"
        node { op_type: "Neg" name: "<i>deep</i>" input: "a" output: "t" } output { name: "t" } } } }
    output { name: "y" })";

class Navigation : public WindowTest {
protected:
    std::string selectedName() const {
        const Place& place = view().explorer().selection();
        return place.node != noNode     ? scene().graph()[place.node].name
               : place.value != noValue ? scene().graph()[place.value].name
                                        : "";
    }
    Index boxTitled(const std::string& title) const {
        return static_cast<Index>(std::ranges::find(scene().boxes, title, &Box::title) - scene().boxes.begin());
    }
    QPoint titleOf(Index box) const { return onCanvas(scene().boxes.at(box).rect.corner() + Point{30, 12}); }
};

TEST_F(Navigation, SearchListsAsYouTypeAndEnterStepsThroughResults) {
    open(samplePath);
    QAbstractItemModelTester tester(view().search().findChild<QListView*>()->model(),
                                    QAbstractItemModelTester::FailureReportingMode::Fatal);
    press(Qt::Key_F, Qt::ControlModifier);
    type("type:gelu");
    EXPECT_THAT(visibleText(), HasSubstr("6 results"));
    EXPECT_EQ(selectedName(), "");
    press(Qt::Key_Return);
    press(Qt::Key_Return);
    EXPECT_EQ(selectedName(), "/encoder/layers.1/mlp/Gelu");
    EXPECT_TRUE(canvas().visibleArea().contains(scene().boxes[canvas().selection().box].rect.centre()));
    press(Qt::Key_Escape);
    EXPECT_FALSE(view().search().isVisible());
}

TEST_F(Navigation, SearchOpensTheModulesAroundAWeight) {
    open(fixturePath("safetensors/model.safetensors.index.json"));
    EXPECT_THAT(visibleText(), HasSubstr("24 tensors"));
    press(Qt::Key_F, Qt::ControlModifier);
    type("layers.7.mlp.up");
    press(Qt::Key_Return);
    EXPECT_EQ(selectedName(), "model.layers.7.mlp.up.weight");
    EXPECT_EQ(scene().boxes.at(canvas().selection().box).title, "up");
}

TEST_F(Navigation, APastedNameLandsInItsSubgraphAndIsTracedToTheInputs) {
    openOnnx(branchingGraph);
    QGuiApplication::clipboard()->setText("<i>deep</i>\n");
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(panelText(), HasSubstr("name\n<i>deep</i>"));
    EXPECT_THAT(visibleText(), HasSubstr("If then_branch"));
    press(Qt::Key_Up, Qt::ControlModifier);
    EXPECT_THAT(visibleText(), HasSubstr("Upstream of Neg: 3 nodes, from c, x"));
    press(Qt::Key_Up, Qt::AltModifier);
    EXPECT_EQ(selectedName(), "choice");
    EXPECT_TRUE(canvas().paintOptions().highlight->boxes[boxOfNode("before")]);
    EXPECT_FALSE(canvas().paintOptions().highlight->boxes[boxOfNode("aside")]);
}

TEST_F(Navigation, EntersSubgraphsAndFollowsOuterValuesAndGoesBack) {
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

TEST_F(Navigation, BackRestoresGroupsViewAndSelectionWithoutHavingKeptTheScene) {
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

TEST_F(Navigation, QuickStepsBackAddUpAndACancelledOneLosesNothing) {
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

TEST_F(Navigation, ArrowsWalkTheGraphAndEdgesCanBeChosen) {
    open(samplePath);
    clickNode("/stem/conv/Conv");
    press(Qt::Key_Down);
    EXPECT_EQ(selectedName(), "/stem/Relu");
    press(Qt::Key_C, Qt::ControlModifier);
    EXPECT_EQ(QGuiApplication::clipboard()->text().toStdString(), "/stem/Relu");
    click(headerOf(boxOfNode("/stem/Relu")) + QPoint(2, 30));
    EXPECT_THAT(panelText(), HasSubstr("float32[1,16,64,64]"));
    clickLink("MaxPool");
    EXPECT_THAT(panelText(), HasSubstr("largest element of each window"));
    EXPECT_THAT(panelText(), HasSubstr("MaxPool(X) → Y, Indices?"));
    EXPECT_THAT(panelText(), HasSubstr("ceil_mode\n0  (default)"));
}

TEST_F(Navigation, HoverHighlightsAndExplains) {
    open(samplePath);
    const QPoint card = headerOf(boxOfNode("/stem/Relu"));
    QTest::mouseMove(window->windowHandle(), canvas().viewport()->mapTo(window.get(), card));
    EXPECT_EQ(canvas().paintOptions().hovered.box, boxOfNode("/stem/Relu"));
    QHelpEvent help(QEvent::ToolTip, card, canvas().viewport()->mapToGlobal(card));
    QApplication::sendEvent(canvas().viewport(), &help);
    EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("/stem/Relu"));
}

TEST_F(Navigation, TheContextMenuTracesAndANeighbourhoodStandsAlone) {
    open(samplePath);
    const QPoint card = headerOf(boxOfNode("/stem/Relu"));
    QContextMenuEvent event(QContextMenuEvent::Mouse, card, canvas().viewport()->mapToGlobal(card));
    QApplication::sendEvent(canvas().viewport(), &event);
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_D);
    // Without a window manager nothing gives the focus back after a menu.
    window->activateWindow();
    settle();
    EXPECT_THAT(visibleText(), HasSubstr("Downstream of Relu: 174 nodes, to probabilities"));
    press(Qt::Key_Escape);
    press(Qt::Key_N, Qt::ControlModifier);
    EXPECT_EQ(std::ranges::count(scene().boxes, BoxKind::Node, &Box::kind), 11);
    press(Qt::Key_Escape);
    EXPECT_EQ(std::ranges::count(scene().boxes, BoxKind::Node, &Box::kind), 175);
}

TEST_F(Navigation, AConnectorLeadsToItsSource) {
    std::string graph = R"(input { name: "v0" } node { op_type: "Neg" name: "source" input: "v0" output: "mask" })";
    for (int i = 0; i < 300; ++i) {
        graph +=
            fmt::format(R"(node {{ op_type: "Add" name: "n{0}" input: ["v{0}", "mask"] output: "v{1}" }})", i, i + 1);
    }
    openOnnx(graph);
    clickNode("n200");
    const auto edge = std::ranges::find_if(
        scene().edges, [&](const Edge& each) { return each.to == boxOfNode("n200") && each.connector != noIndex; });
    click(headerOf(edge->connector));
    EXPECT_EQ(selectedName(), "mask");
    EXPECT_TRUE(canvas().visibleArea().contains(scene().boxes[boxOfNode("source")].rect.centre()));
}

TEST_F(Navigation, LongListsUnfold) {
    openOnnx(
        fmt::format(R"(node {{ op_type: "Odd" name: "n" attribute {{ name: "list" type: INTS ints: [{}, 77] }} }})",
                    fmt::join(std::vector(99, 1), ",")));
    clickNode("n");
    EXPECT_THAT(panelText(), Not(HasSubstr("77")));
    clickLink("76 more");
    EXPECT_THAT(panelText(), HasSubstr("77]"));
}

TEST_F(Navigation, WarningsLeadToTheirPlace) {
    openOnnx(R"(node { op_type: "Neg" input: "ghost" output: "y" })");
    clickLink("show");
    EXPECT_EQ(selectedName(), "ghost");
}

TEST_F(Navigation, GroupsOpenAndCloseInPlace) {
    open(samplePath);
    QAbstractItemModelTester tester(named<QTreeView>("Outline")->model(),
                                    QAbstractItemModelTester::FailureReportingMode::Fatal);
    press(Qt::Key_0, Qt::AltModifier);
    const std::string stack = "residual.0 to 2, ×3";
    canvas().reveal(scene().boxes.at(boxTitled(stack)).rect);
    const QPoint before = headerOf(boxTitled(stack));
    click(before);
    EXPECT_EQ(scene().boxes[boxTitled(stack)].kind, BoxKind::Frame);
    EXPECT_EQ(scene().boxes.at(boxTitled("residual.0")).kind, BoxKind::Frame);
    EXPECT_LE((headerOf(boxTitled(stack)) - before).manhattanLength(), 1);
    EXPECT_THAT(panelText(), HasSubstr("nodes\n15"));
    click(titleOf(boxTitled(stack)));
    EXPECT_EQ(scene().boxes[boxTitled(stack)].kind, BoxKind::Group);

    view().search().begin("/encoder/layers.4/mlp/Gelu");
    settle();
    EXPECT_EQ(scene().boxes[canvas().selection().box].title, "Gelu");
    EXPECT_EQ(named<QTreeView>("Outline")->currentIndex().data().toString().toStdString(), "mlp");
}

TEST_F(Navigation, TheMinimapMovesTheView) {
    open(samplePath);
    auto* map = named<Minimap>("Minimap");
    ASSERT_TRUE(map->isVisible());
    QTest::mouseClick(map, Qt::LeftButton, {}, map->rect().center());
    EXPECT_NEAR(canvas().visibleArea().centre().y / scene().size.height, 0.5, 0.01);
}

TEST_F(Navigation, ReloadKeepsThePlaceByName) {
    openOnnx(branchingGraph);
    clickNode("aside");
    folder.write("model.onnx", onnxBytes(R"(node { op_type: "Sin" name: "new" })" + branchingGraph));
    press(Qt::Key_F5);
    EXPECT_EQ(scene().graph().nodes.size(), 4);
    EXPECT_EQ(selectedName(), "aside");
    folder.write("model.onnx", "");
    press(Qt::Key_F5);
    EXPECT_THAT(visibleText(), HasSubstr("last version that could be read: the file is empty"));
}

TEST_F(Navigation, ReloadKeepsThePlaceWhenTheExporterRenumbers) {
    using namespace piece;
    const std::string start = input("x", "2");
    openOnnx(start + node("Abs", "x", "1") + node("Exp", "1", "2") + node("Neg", "2", "3") + output("3"));
    clickNode("to_2");
    folder.write("model.onnx", onnxBytes(start + node("Sin", "x", "1") + node("Abs", "1", "2") + node("Exp", "2", "3") +
                                         node("Neg", "3", "4") + output("4")));
    press(Qt::Key_F5);
    EXPECT_EQ(selectedName(), "to_3");
}

TEST_F(Navigation, KeysChangeOptionsWhichAreRemembered) {
    open(samplePath);
    open(samplePath);
    for (const Qt::Key key : {Qt::Key_D, Qt::Key_I, Qt::Key_U, Qt::Key_M}) {
        press(key, Qt::ControlModifier);
    }
    EXPECT_EQ(scene().options, (ViewOptions{.showWeights = false, .showAttributes = true, .showNames = true}));
    turnWheel({9, 9}, -2);
    EXPECT_EQ(canvas().view().zoom, 1);
    press(Qt::Key_Up, Qt::ShiftModifier);
    EXPECT_EQ(canvas().view().zoom, 1.25);
    press(Qt::Key_0, Qt::ControlModifier);
    EXPECT_EQ(canvas().view().zoom, 1);
    press(Qt::Key_W, Qt::ControlModifier);
    EXPECT_TRUE(scene().options.showNames);
    press(Qt::Key_W, Qt::ControlModifier);
    EXPECT_THAT(visibleText(), HasSubstr("sample.onnx"));
    const Preferences stored = Preferences::load();
    EXPECT_EQ(stored.view, window->preferences().view);
    EXPECT_FALSE(stored.wheelZooms);
    EXPECT_EQ(stored.recentFiles, QStringList(toQt(samplePath)));
}

}  // namespace
}  // namespace netloupe::test
