#include <QTest>

#include "tests/app/small_models.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using ExtractFromWindow = WindowTest;

TEST_F(ExtractFromWindow, PickedNodesAreSavedAsAModel) {
    open(threeLayersIn(folder, "m.onnx"));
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
