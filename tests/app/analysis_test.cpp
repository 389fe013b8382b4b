

#include <QLineEdit>
#include <QTest>

#include "app/window/tabs/compare_view.h"
#include "app/window/widgets/sorted_table.h"
#include "core/tensor/elements.h"
#include "tests/app/command_runner.h"
#include "tests/app/window_driver.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string threeLayers(double lastWeight = 0) {
    using namespace piece;
    return input("x", "batch,2") + weight("w1", "2,3") + weight("w2", "3,5", lastWeight) + node("MatMul", "x,w1", "a") +
           node("Relu", "a", "b") + node("MatMul", "b,w2", "y") + output("y");
}

class Analysis : public WindowTest {
protected:
    std::string fileOf(const std::string& name, double lastWeight = 0) const {
        return folder.write(name, onnxBytes(threeLayers(lastWeight)));
    }
    static std::string cell(const QTableView& table, int row, int column) {
        return table.model()->index(row, column).data().toString().toStdString();
    }
};

TEST_F(Analysis, InfoMarksInferredShapesAndTakesSizes) {
    const std::string path = fileOf("m.onnx");
    EXPECT_EQ(runCommand({"info", path, "--json"}).json()["totals"]["macs_uncounted_nodes"], 2);
    const nlohmann::json json = runCommand({"info", path, "--json", "--dim", "batch=4"}).json();
    EXPECT_EQ(json["totals"]["macs"], 4 * (6 + 15));
    EXPECT_EQ(json["graphs"][0]["values"].back()["shape"], nlohmann::json({4, 5}));
    EXPECT_EQ(json["graphs"][0]["values"].back()["inferred"], true);
    EXPECT_THAT(runCommand({"info", path, "--input", "z=1x2"}), failsSaying("'z'"));
    EXPECT_THAT(runCommand({"info", path, "--dim", "batch=many"}), failsSaying("many"));
}

TEST_F(Analysis, DiffTellsByItsStatus) {
    EXPECT_EQ(runCommand({"diff", fileOf("a.onnx"), fileOf("b.onnx")}).status, 0);
    const Outcome outcome = runCommand({"diff", fileOf("a.onnx"), fileOf("c.onnx", 0.5), "--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.json()["nodes"]["changed"][0]["a"]["node"], 2);
    EXPECT_EQ(outcome.json()["weights"][0]["max_abs_difference"], 0.5);
    EXPECT_THAT(runCommand({"diff", fileOf("a.onnx"), folder.pathOf("gone.onnx")}), failsSaying("gone.onnx"));
}

TEST_F(Analysis, ExtractTakesTheWeightsAndSparesTheSource) {
    const std::string path = fileOf("m.onnx", 7);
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

TEST_F(Analysis, SizesFromTheDialogReachEdgesAndCosts) {
    open(fileOf("m.onnx"));
    press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    named<QLineEdit>("batch")->setText("4");
    clickButton("Apply");
    settle();
    EXPECT_THAT(scene().edges, testing::Contains(testing::Field(&Edge::label, "4×5")));
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    settle();
    SortedTable& table = *named<SortedTable>("Costs");
    EXPECT_EQ(cell(table, 0, 0), "to_y");
    EXPECT_EQ(cell(table, 0, 5), "60");
    table.step(1);
    settle();
    EXPECT_EQ(view().explorer().selection().node, NodeId{2});
}

TEST_F(Analysis, AProfileColoursTheCanvas) {
    open(fixturePath("profile/timed.onnx"));
    const QImage plain = canvas().grab().toImage();
    view().document().loadProfile(QString::fromStdString(fixturePath("profile/trace.json")));
    settle();
    EXPECT_EQ(view().document().heat(), Measure::Time);
    EXPECT_NE(canvas().grab().toImage(), plain);
    clickNode("normalise");
    EXPECT_THAT(panelText(), HasSubstr("590 µs"));
}

TEST_F(Analysis, HeatAndCostsFollowAReload) {
    open(fileOf("m.onnx"));
    press(Qt::Key_2, Qt::ControlModifier);
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    ASSERT_EQ(named<SortedTable>("Costs")->shownRows().size(), 3);

    folder.write("m.onnx", onnxBytes(threeLayers() + piece::node("Neg", "y", "z")));
    press(Qt::Key_F5);

    EXPECT_EQ(named<SortedTable>("Costs")->shownRows().size(), 4);
    ASSERT_TRUE(canvas().paintOptions().tints);
    EXPECT_EQ(canvas().paintOptions().tints->boxes.size(), scene().boxes.size());
}

TEST_F(Analysis, SteppingThroughChangesMovesBothSides) {
    CompareView& both =
        *window->compare({QString::fromStdString(fileOf("a.onnx"))}, {QString::fromStdString(fileOf("b.onnx", 1))});
    await([&] { return both.side(0)->hasGraph() && both.side(1)->hasGraph() && both.isSettled(); });
    EXPECT_THAT(visibleText(), HasSubstr("1 changed"));
    press(Qt::Key_F8);
    await([&] { return both.isSettled(); });
    EXPECT_EQ(both.side(0)->explorer().selection().node, NodeId{2});
    EXPECT_EQ(both.side(1)->explorer().selection().node, NodeId{2});
}

TEST_F(Analysis, PickedNodesAreSavedAsAModel) {
    open(fileOf("m.onnx"));
    clickNode("to_a");
    QTest::mouseClick(canvas().viewport(), Qt::LeftButton, Qt::ControlModifier, headerOf(boxOfNode("to_b")));
    EXPECT_THAT(visibleText(), HasSubstr("2 nodes picked"));
    press(Qt::Key_X, Qt::ControlModifier | Qt::ShiftModifier);
    await([&] { return visibleText().find("output  b") != std::string::npos; });
    clickButton("Save…");
    const ModelPtr part = loaded(loadModel(saveAs("part.onnx")));
    EXPECT_EQ(part->graphs[0].nodes.size(), 2);
    EXPECT_THAT(namesOf(part->graphs[0], part->graphs[0].outputs), ElementsAre("b"));
}

}  // namespace
}  // namespace netloupe::test
