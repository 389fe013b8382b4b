#include <QComboBox>
#include <cmath>

#include "app/render/qt_types.h"
#include "app/window/widgets/plot_view.h"
#include "app/window/widgets/sorted_table.h"
#include "core/pages/tooltip.h"
#include "tests/app/small_models.h"
#include "tests/app/window_driver.h"
#include "tests/support/saved_arrays.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

class TopicViews : public WindowTest {
protected:
    void load(Topic topic, const std::string& path) {
        view().document().overlays().load(topic, toQt(path));
        settle();
    }

    const Tints& tints() const { return *canvas().paintOptions().tints; }
};

TEST_F(TopicViews, MemoryFollowsTheSizesAndLeadsToNodesAndValues) {
    open(threeLayersIn(folder, "m.onnx"));
    press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_THAT(visibleText(), HasSubstr("? (4 values of unknown size)"));
    view().document().setSizes({.symbols = {{"batch", 2}}});
    settle();
    auto* plot = named<PlotView>("Plot of Memory");
    EXPECT_THAT(plot->plot().values, testing::ElementsAre(40, 48, 64));
    QTest::mouseClick(plot, Qt::LeftButton, {}, {qRound(plot->xOf(1)), 30});
    settle();
    EXPECT_EQ(selectedName(), "to_b");
    named<SortedTable>("Memory")->step(1);
    settle();
    EXPECT_EQ(selectedName(), "y");
}

TEST_F(TopicViews, PrecisionColoursListsAndIsSearched) {
    open(fixturePath("recordings/qdq.onnx"));
    press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(tints().boxes[boxOfNode("first")], calmColor);
    EXPECT_EQ(tints().boxes[boxOfNode("fourth")], heatColors[3]);
    named<SortedTable>("Precision")->step(1);
    settle();
    EXPECT_EQ(selectedName(), "fourth");
    press(Qt::Key_F, Qt::ControlModifier);
    type("type:conv -precision:float");
    EXPECT_THAT(visibleText(), HasSubstr("3 results"));
}

TEST_F(TopicViews, ARecordingLeadsToItsFirstNanAndIsDroppedWithItsModel) {
    open(threeLayersIn(folder, "m.onnx"));
    std::filesystem::create_directory(folder.pathOf("run"));
    folder.write("run/a.npy", arrayFile({1, 2, 3}));
    folder.write("run/b.npy", arrayFile({1, NAN, 3}));
    folder.write("run/stranger.npy", arrayFile({1}));
    load(Topic::Recording, folder.pathOf("run"));
    EXPECT_EQ(selectedName(), "b");
    EXPECT_THAT(panelText(), HasSubstr("The first NaN of the run is here."));
    EXPECT_EQ(named<SortedTable>("Activations")->shownRows().size(), 3);
    EXPECT_THAT(tooltipFor(scene(), {.edge = 1}, view().explorer().attachments().recording.get()),
                HasSubstr("recorded: 1 to 3"));
    clickLink("inspect");
    clickButton("To NaN");
    EXPECT_THAT(visibleText(), HasSubstr("[1] = nan"));

    threeLayersIn(folder, "m.onnx", 5);
    press(Qt::Key_F5);
    EXPECT_FALSE(canvas().paintOptions().tints);
    EXPECT_FALSE(view().explorer().attachments().recording);
}

TEST_F(TopicViews, NodeDataAnnotatesByTheChosenColumn) {
    open(threeLayersIn(folder, "m.onnx"));
    load(Topic::NodeData, folder.write("t.csv", "node;ms;on\r\nto_a;1,5;<b>NPU\r\nto_y;6;CPU\r\n"));
    EXPECT_EQ(tints().notes[boxOfNode("to_a")], "1.5");
    EXPECT_EQ(tints().boxes[boxOfNode("to_y")], heatColors.back());
    QTest::keyClick(named<QComboBox>("Column"), Qt::Key_Down);
    settle();
    EXPECT_EQ(tints().notes[boxOfNode("to_y")], "CPU");
    clickNode("to_a");
    EXPECT_THAT(panelText(), HasSubstr("<b>NPU"));
}

TEST_F(TopicViews, ATargetIsCheckedAgainAfterAReload) {
    open(threeLayersIn(folder, "m.onnx"));
    load(Topic::Support, folder.write("chip.txt", "MatMul\n"));
    EXPECT_EQ(tints().title, "2 pieces on the target");
    EXPECT_TRUE(tints().boxes[boxOfNode("to_b")].isValid());
    folder.write("m.onnx", onnxBytes(threeLayers() + piece::node("Neg", "y", "z")));
    press(Qt::Key_F5);
    EXPECT_EQ(named<SortedTable>("Target")->shownRows().size(), 2);
    EXPECT_TRUE(tints().boxes[boxOfNode("to_z")].isValid());
}

TEST_F(TopicViews, CostsAreSavedAsTheyAreSorted) {
    open(fixturePath("recordings/net.onnx"));
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    clickButton("Save CSV…");
    EXPECT_THAT(contentOf(saveAs("costs.csv")), HasSubstr("time %\r\n\"fourth\",\"Conv\",1,550,"));
}

}  // namespace
}  // namespace netloupe::test
