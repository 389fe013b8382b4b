#include <QApplication>
#include <QTest>

#include "app/window/canvas/minimap.h"
#include "tests/app/window_driver.h"

namespace netloupe::test {
namespace {

using testing::HasSubstr;

using PanAndZoom = WindowTest;

TEST_F(PanAndZoom, OpensReadableAtTheInput) {
    open(samplePath);
    EXPECT_EQ(canvas().view().zoom, 1);
    EXPECT_TRUE(canvas().visibleArea().contains(scene().boxes[0].rect.centre()));
    EXPECT_THAT(window->windowTitle().toStdString(), HasSubstr("sample.onnx"));
}

TEST_F(PanAndZoom, DraggingPansWithoutSelecting) {
    open(samplePath);
    const QPoint start = headerOf(1);
    QTest::mousePress(canvas().viewport(), Qt::LeftButton, {}, start);
    QTest::mouseMove(canvas().viewport(), start + QPoint(40, -60));
    QTest::mouseRelease(canvas().viewport(), Qt::LeftButton, {}, start + QPoint(40, -60));
    EXPECT_EQ(headerOf(1), start + QPoint(40, -60));
    EXPECT_EQ(view().explorer().selection(), Place());
}

TEST_F(PanAndZoom, WheelAndPinchZoomAtThePointer) {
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

TEST_F(PanAndZoom, FitShowsEverything) {
    open(samplePath);
    press(Qt::Key_9, Qt::ControlModifier);
    EXPECT_EQ(scene().boxIndex.within(canvas().visibleArea()).size(), scene().boxes.size());
}

TEST_F(PanAndZoom, TheMinimapMovesTheView) {
    open(samplePath);
    auto* map = named<Minimap>("Minimap");
    ASSERT_TRUE(map->isVisible());
    QTest::mouseClick(map, Qt::LeftButton, {}, map->rect().center());
    EXPECT_NEAR(canvas().visibleArea().centre().y / scene().size.height, 0.5, 0.01);
}

TEST_F(PanAndZoom, TheMinimapLiesBesideTheViewAndGivesItsRoomBack) {
    open(samplePath);
    const auto* map = named<Minimap>("Minimap");
    const auto onScreen = [](const QWidget* widget) { return QRect(widget->mapToGlobal(QPoint()), widget->size()); };
    for (const QSize size : {QSize(1280, 860), QSize(900, 600)}) {
        window->resize(size);
        settle();
        ASSERT_TRUE(map->isVisible());
        EXPECT_FALSE(onScreen(map).intersects(onScreen(canvas().viewport())));
        EXPECT_TRUE(onScreen(&canvas()).contains(onScreen(map)));
    }
    const int withMap = canvas().viewport()->width();
    window->changePreferences([](Preferences& stored) { stored.showMinimap = false; });
    EXPECT_EQ(canvas().viewport()->width(), withMap + map->width());
}

}  // namespace
}  // namespace netloupe::test
