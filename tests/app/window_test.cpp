#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>

#include "app/render/qt_types.h"
#include "app/window/tabs/notice_page.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

TEST_F(WindowTest, OpensReadableAtTheInput) {
    open(samplePath);
    EXPECT_EQ(canvas().view().zoom, 1);
    EXPECT_TRUE(canvas().visibleArea().contains(scene().boxes[0].rect.centre()));
    EXPECT_THAT(window->windowTitle().toStdString(), HasSubstr("sample.onnx"));
}

TEST_F(WindowTest, ClickingANodeDescribesIt) {
    open(samplePath);
    clickNode("/stem/conv/Conv");
    for (const char* text : {"/stem/conv/Conv", "strides\n[2, 2]", "stem.conv.weight\nfloat32[16,3,3,3]", "to Relu"}) {
        EXPECT_THAT(panelText(), HasSubstr(text));
    }
    click({5, 5});
    EXPECT_THAT(panelText(), HasSubstr("sample.onnx"));
}

TEST_F(WindowTest, DraggingPansWithoutSelecting) {
    open(samplePath);
    const QPoint start = headerOf(1);
    QTest::mousePress(canvas().viewport(), Qt::LeftButton, {}, start);
    QTest::mouseMove(canvas().viewport(), start + QPoint(40, -60));
    QTest::mouseRelease(canvas().viewport(), Qt::LeftButton, {}, start + QPoint(40, -60));
    EXPECT_EQ(headerOf(1), start + QPoint(40, -60));
    EXPECT_EQ(view().explorer().selection(), Place());
}

TEST_F(WindowTest, WheelAndPinchZoomAtThePointer) {
    open(samplePath);
    const QPoint pointer = headerOf(2);
    turnWheel(pointer, 3);
    const double afterWheel = canvas().view().zoom;
    EXPECT_GT(afterWheel, 1.5);
    QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, pointer, pointer,
                              pointer, -0.5, {});
    QApplication::sendEvent(canvas().viewport(), &pinch);
    EXPECT_DOUBLE_EQ(canvas().view().zoom, afterWheel / 2);
    EXPECT_LE((headerOf(2) - pointer).manhattanLength(), 2);
}

TEST_F(WindowTest, FitShowsEverything) {
    open(samplePath);
    press(Qt::Key_9, Qt::ControlModifier);
    EXPECT_EQ(scene().boxIndex.within(canvas().visibleArea()).size(), scene().boxes.size());
}

TEST_F(WindowTest, SwitchesThemeAndDirection) {
    open(samplePath);
    press(Qt::Key_T, Qt::ControlModifier);
    EXPECT_EQ(canvas().grab().toImage().pixelColor(2, 2), Theme::dark().canvas);
    press(Qt::Key_K, Qt::ControlModifier);
    EXPECT_GT(scene().size.width, scene().size.height);
}

TEST_F(WindowTest, OpensADroppedFile) {
    drop({samplePath});
    ASSERT_NE(window->currentView(), nullptr);
    EXPECT_TRUE(view().hasGraph());
}

TEST_F(WindowTest, OpensAFileFromTheDialog) {
    press(Qt::Key_O, Qt::ControlModifier);
    auto* dialog = window->findChild<QFileDialog*>();
    ASSERT_NE(dialog, nullptr);
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    name->setText(toQt(samplePath));
    QTest::keyClick(name, Qt::Key_Return);
    settle();
    ASSERT_NE(window->currentView(), nullptr);
    EXPECT_TRUE(view().hasGraph());
}

TEST_F(WindowTest, CancelClosesATabThatIsStillLoading) {
    auto* cancel = window->open({toQt(samplePath)})->findChild<NoticePage*>()->findChild<QPushButton*>();
    EXPECT_THAT(visibleText(), HasSubstr("Cancel"));
    QTest::mouseClick(cancel, Qt::LeftButton);
    settle();
    EXPECT_EQ(window->currentView(), nullptr);
    EXPECT_THAT(visibleText(), HasSubstr("Drop a model here"));
}

TEST_F(WindowTest, ExplainsAFileThatCannotBeRead) {
    open(folder.write("<b>.onnx", ""));
    EXPECT_THAT(visibleText(), HasSubstr("Cannot open <b>.onnx\nThe file is empty"));
}

}  // namespace
}  // namespace netloupe::test
