#include <QDialogButtonBox>
#include <QImage>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>

#include "app/window/widgets/sorted_table.h"
#include "tests/app/small_models.h"
#include "tests/app/window_driver.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

class CostViews : public WindowTest {
protected:
    static std::string cell(const QTableView& table, int row, int column) {
        return table.model()->index(row, column).data().toString().toStdString();
    }
};

TEST_F(CostViews, SizesFromTheDialogReachEdgesAndCosts) {
    open(threeLayersIn(folder, "m.onnx"));
    press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    named<QLineEdit>("batch")->setText("4");
    clickButton("Apply");
    settle();
    EXPECT_THAT(scene().edges,
                testing::Contains(testing::ResultOf([](const Edge& edge) { return *edge.label; }, "4×5")));
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    settle();
    SortedTable& table = *named<SortedTable>("Costs");
    EXPECT_EQ(cell(table, 0, 0), "to_y");
    EXPECT_EQ(cell(table, 0, 7), "60");
    EXPECT_EQ(cell(table, 0, 8), "71.4%");
    table.step(1);
    settle();
    EXPECT_EQ(view().explorer().selection().node, NodeId{2});
}

TEST_F(CostViews, SizesThatDoNotFitTurnApplyGrey) {
    open(threeLayersIn(folder, "m.onnx"));
    press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    QPushButton& apply = *view().findChild<QDialogButtonBox*>()->findChild<QPushButton*>();
    const auto colour = [&] { return apply.grab().toImage().pixelColor(6, apply.height() / 2); };
    ASSERT_EQ(colour(), window->theme().accent);

    named<QLineEdit>("x")->setText("7");

    EXPECT_THAT(visibleText(), HasSubstr("has rank 2"));
    EXPECT_FALSE(apply.isEnabled());
    EXPECT_EQ(colour(), window->theme().chrome);
}

TEST_F(CostViews, AProfileColoursTheCanvas) {
    open(fixturePath("profile/timed.onnx"));
    const QImage plain = canvas().grab().toImage();
    view().document().loadProfile(QString::fromStdString(fixturePath("profile/trace.json")));
    settle();
    EXPECT_EQ(view().document().heat(), Measure::Time);
    EXPECT_NE(canvas().grab().toImage(), plain);
    clickNode("normalise");
    EXPECT_THAT(panelText(), HasSubstr("590 µs"));
}

TEST_F(CostViews, HeatAndCostsFollowAReload) {
    open(threeLayersIn(folder, "m.onnx"));
    press(Qt::Key_2, Qt::ControlModifier);
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    ASSERT_EQ(named<SortedTable>("Costs")->shownRows().size(), 3);

    folder.write("m.onnx", onnxBytes(threeLayers() + piece::node("Neg", "y", "z")));
    press(Qt::Key_F5);

    EXPECT_EQ(named<SortedTable>("Costs")->shownRows().size(), 4);
    ASSERT_TRUE(canvas().paintOptions().tints);
    EXPECT_EQ(canvas().paintOptions().tints->boxes.size(), scene().boxes.size());
}

}  // namespace
}  // namespace netloupe::test
