#include "app/window/tabs/compare_view.h"

#include <QComboBox>

#include "app/render/qt_types.h"
#include "app/window/dialogs/export_dialog.h"
#include "app/window/panels/comparison_lists.h"
#include "app/window/tensors/histogram.h"
#include "app/window/widgets/plot_view.h"
#include "app/window/widgets/sorted_table.h"
#include "tests/app/small_models.h"
#include "tests/app/window_driver.h"
#include "tests/support/quantised_text.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

using CompareTab = WindowTest;

TEST_F(CompareTab, SteppingThroughChangesMovesBothSides) {
    CompareView& both = *window->compare({QString::fromStdString(threeLayersIn(folder, "a.onnx"))},
                                         {QString::fromStdString(threeLayersIn(folder, "b.onnx", 1))});
    await([&] { return both.side(0)->hasGraph() && both.side(1)->hasGraph() && both.isSettled(); });
    EXPECT_THAT(visibleText(), HasSubstr("1 changed"));
    press(Qt::Key_F8);
    await([&] { return both.isSettled(); });
    EXPECT_EQ(both.side(0)->explorer().selection().node, NodeId{2});
    EXPECT_EQ(both.side(1)->explorer().selection().node, NodeId{2});
}

TEST_F(CompareTab, LanguageModelsAreComparedInTheirTrees) {
    const QString path = toQt(fixturePath("language_models/experts"));
    CompareView& both = *window->compare({path}, {path});
    await([&] { return both.side(0)->hasGraph() && both.side(1)->hasGraph() && both.isSettled(); });
    EXPECT_EQ(both.side(0)->explorer().scene()->graphId, mainGraph);
    EXPECT_EQ(both.side(1)->explorer().scene()->graphId, mainGraph);
}

TEST_F(CompareTab, IsSavedAsAPage) {
    CompareView& both =
        *window->compare({toQt(threeLayersIn(folder, "a.onnx"))}, {toQt(threeLayersIn(folder, "b.onnx", 1))});
    await([&] { return both.side(0)->hasGraph() && both.side(1)->hasGraph() && both.isSettled(); });
    press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
    QTest::keyClicks(named<QComboBox>("Part"), "Comparison");
    await([&] { return view().findChild<ExportDialog*>()->isUpToDate(); });
    EXPECT_EQ(named<QComboBox>("Kind")->currentText(), "HTML");
    clickButton("Save…");
    EXPECT_THAT(contentOf(saveAs("both.html")), HasSubstr("<title>a.onnx and b.onnx</title>"));
}

class ConversionTab : public WindowTest {
protected:
    void compare(const std::string& first, const std::string& second) {
        both = window->compare({toQt(first)}, {toQt(second)});
        await([&] { return both->side(0)->hasGraph() && both->side(1)->hasGraph() && both->isSettled(); });
        // The one that opens last has the focus.
        both->side(0)->canvas().setFocus();
    }

    void expectSelected(const std::string& name) const {
        await([&] { return both->isSettled(); });
        for (const std::size_t side : {0, 1}) {
            const Explorer& explorer = both->side(side)->explorer();
            ASSERT_TRUE(explorer.scene()->layers);
            ASSERT_NE(explorer.selection().node, noNode);
            EXPECT_THAT(explorer.scene()->graph()[explorer.selection().node].name, HasSubstr(name));
        }
    }

    const Tints& tintsOf(std::size_t side) const { return *both->side(side)->canvas().paintOptions().tints; }

    CompareView* both = nullptr;
};

TEST_F(ConversionTab, OpensAtTheWorstLayerOfBothWithItsHistograms) {
    compare(fixturePath("recordings/net.onnx"), fixturePath("recordings/int8_bad_scale.mnn"));
    expectSelected("third");
    EXPECT_THAT(visibleText(), HasSubstr("7 of 7 layers"));
    EXPECT_EQ(tintsOf(1).boxes[both->side(1)->canvas().selection().box], heatColors.back());
    const std::array counts = both->findChild<Histogram*>()->counts();
    EXPECT_EQ(std::accumulate(counts[1].begin(), counts[1].end(), std::uint64_t{0}), 6 * 6 * 9);
    EXPECT_NE(counts[0], counts[1]);

    press(Qt::Key_F8);
    expectSelected("second");
    clickNode("first");
    expectSelected("first");
}

TEST_F(ConversionTab, PlotsTwoRecordingsAndGoesWhereAPointIs) {
    compare(fixturePath("recordings/net.onnx"), fixturePath("recordings/qdq_bad_scale.onnx"));
    clickNode("first");
    expectSelected("first");
    both->side(0)->document().overlays().load(Topic::Recording, toQt(fixturePath("recordings/net.npz")));
    both->side(1)->document().overlays().load(Topic::Recording, toQt(fixturePath("recordings/qdq_bad_scale.npz")));
    expectSelected("third");
    EXPECT_THAT(visibleText(), HasSubstr("third, to 1.6 dB"));
    EXPECT_EQ(tintsOf(0).title, "SQNR of activations");

    PlotView* plot = both->findChild<ComparisonLists*>()->currentWidget()->findChild<PlotView*>();
    EXPECT_EQ(plot->plot().marked, 2);
    QTest::mouseClick(plot, Qt::LeftButton, {}, {qRound(plot->xOf(4)), 30});
    expectSelected("fourth");
}

TEST_F(ConversionTab, ColoursCheckpointsByDrift) {
    using piece::reals;
    compare(folder.write("a.onnx", onnxBytes(reals("body.w", "2", "3,4") + reals("head.w", "2", "3,4"))),
            folder.write("b.onnx", onnxBytes(reals("module.body.w", "2", "3,4") + reals("module.head.w", "2", "3,5"))));
    EXPECT_THAT(tintsOf(1).boxes, testing::IsSupersetOf({calmColor, heatColors.back()}));
    EXPECT_THAT(tintsOf(0).notes, testing::Contains("20.0%"));
}

}  // namespace
}  // namespace netloupe::test
