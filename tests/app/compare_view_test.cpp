#include "app/window/tabs/compare_view.h"

#include "tests/app/small_models.h"
#include "tests/app/window_driver.h"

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

}  // namespace
}  // namespace netloupe::test
