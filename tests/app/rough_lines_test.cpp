#include "app/render/rough_lines.h"

#include <random>

#include <gtest/gtest.h>

namespace netloupe::test {
namespace {

bool isDrawnNear(const QImage& picture, Point point) {
    const QRect near = QRect(static_cast<int>(point.x) - 1, static_cast<int>(point.y) - 1, 3, 3) & picture.rect();
    const QImage part = picture.copy(near);
    for (int row = 0; row < part.height(); ++row) {
        if (std::count(part.scanLine(row), part.scanLine(row) + part.width(), 1) > 0) {
            return true;
        }
    }
    return false;
}

TEST(RoughLines, FollowCurvesThatLeaveThePictureAndDrawNothingElse) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> coordinate(-60, 160);
    for (int trial = 0; trial < 40; ++trial) {
        const Point start{coordinate(random), coordinate(random)};
        const Point end{coordinate(random), trial % 8 == 0 ? start.y : coordinate(random)};
        const double middle = (start.y + end.y) / 2;
        const Curve curve{start, {start.x, middle}, {end.x, middle}, end};
        RoughLines lines({101, 90}, Qt::red);
        lines.add(curve);
        const QImage picture = lines.draw();

        QImage allowed(101, 90, QImage::Format_Indexed8);
        allowed.fill(0);
        for (int step = 0; step <= 1000; ++step) {
            const Point point = curve.at(step / 1000.0);
            ASSERT_TRUE(!(Rect{1, 1, 98, 87}).contains(point) || isDrawnNear(picture, point));
            allowed.scanLine(
                std::clamp(static_cast<int>(point.y), 0, 89))[std::clamp(static_cast<int>(point.x), 0, 100)] = 1;
        }
        for (int y = 0; y < 90; ++y) {
            for (int x = 0; x < 101; ++x) {
                ASSERT_TRUE(picture.scanLine(y)[x] == 0 || isDrawnNear(allowed, {1.0 * x, 1.0 * y}));
            }
        }
    }
}

}  // namespace
}  // namespace netloupe::test
