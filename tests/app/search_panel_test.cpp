#include "app/window/panels/search_panel.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QListView>

#include "tests/app/small_models.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

using SearchField = WindowTest;

TEST_F(SearchField, SearchListsAsYouTypeAndEnterStepsThroughResults) {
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

TEST_F(SearchField, SearchOpensTheModulesAroundAWeight) {
    open(fixturePath("safetensors/model.safetensors.index.json"));
    EXPECT_THAT(visibleText(), HasSubstr("24 tensors"));
    press(Qt::Key_F, Qt::ControlModifier);
    type("layers.7.mlp.up");
    press(Qt::Key_Return);
    EXPECT_EQ(selectedName(), "model.layers.7.mlp.up.weight");
    EXPECT_EQ(scene().boxes.at(canvas().selection().box).title, "up");
}

TEST_F(SearchField, APastedNameLandsInItsSubgraphAndIsTracedToTheInputs) {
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

}  // namespace
}  // namespace netloupe::test
