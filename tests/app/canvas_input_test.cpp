#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QHelpEvent>
#include <QTest>
#include <QToolTip>
#include <QTreeView>
#include <algorithm>

#include <fmt/format.h>

#include "app/window/panels/search_panel.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

using CanvasInput = WindowTest;

TEST_F(CanvasInput, ArrowsWalkTheGraphAndEdgesCanBeChosen) {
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
    EXPECT_THAT(panelText(), HasSubstr("Defaults\nauto_pad\nNOTSET\nceil_mode\n0"));
}

TEST_F(CanvasInput, HoverHighlightsAndExplains) {
    open(samplePath);
    const QPoint card = headerOf(boxOfNode("/stem/Relu"));
    QTest::mouseMove(window->windowHandle(), canvas().viewport()->mapTo(window.get(), card));
    EXPECT_EQ(canvas().paintOptions().hovered.box, boxOfNode("/stem/Relu"));
    QHelpEvent help(QEvent::ToolTip, card, canvas().viewport()->mapToGlobal(card));
    QApplication::sendEvent(canvas().viewport(), &help);
    EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("/stem/Relu"));
}

TEST_F(CanvasInput, TheContextMenuTracesAndANeighbourhoodStandsAlone) {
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

TEST_F(CanvasInput, AConnectorLeadsToItsSource) {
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

TEST_F(CanvasInput, GroupsOpenAndCloseInPlace) {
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

}  // namespace
}  // namespace netloupe::test
