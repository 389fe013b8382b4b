#include <gmock/gmock.h>

#include "core/diagram/graph_survey.h"
#include "core/diagram/scene.h"
#include "tests/support/models.h"

namespace netloupe::test {
namespace {

/// Requests a stop when it has measured so many texts, and goes on counting.
struct StoppingMetrics : TextMetrics {
    std::size_t stopAfter = 0;
    std::stop_source stop;
    mutable std::size_t measured = 0;

    double widthOf(std::string_view text, TextStyle /*style*/) const override {
        if (++measured == stopAfter) {
            std::stop_source(stop).request_stop();
        }
        return static_cast<double>(text.size());
    }
};

std::vector<Placement> placeNothing(std::span<const Piece> pieces) {
    return std::vector<Placement>(pieces.size());
}

Progress stoppedProgress() {
    std::stop_source stop;
    stop.request_stop();
    return {stop.get_token(), {}};
}

TEST(Cancellation, ReachesTheTreesOfNodesAndOfTensors) {
    for (const std::string& path : {samplePath, fixturePath("safetensors/model.safetensors.index.json")}) {
        EXPECT_THROW(buildGroupTree(*loaded(loadModel(path)), mainGraph, stoppedProgress()), Cancelled) << path;
    }
}

TEST(Cancellation, ReachesTheCards) {
    const ModelPtr model = loaded(loadModel(samplePath));
    const auto survey = std::make_shared<const GraphSurvey>(*model, mainGraph, Shapes::none(), nullptr, Progress());

    EXPECT_THROW(buildDiagram(survey, {}, nullptr, {}, stoppedProgress()), Cancelled);
}

TEST(Cancellation, StopsASceneWhileItsBoxesAreMeasured) {
    StoppingMetrics metrics;
    metrics.stopAfter = 10;

    EXPECT_THROW(
        buildScene({loaded(loadModel(samplePath))}, metrics, placeNothing, nullptr, {metrics.stop.get_token(), {}}),
        Cancelled);
    EXPECT_LT(metrics.measured, 40);
}

TEST(Cancellation, StopsALayoutBetweenItsSteps) {
    LayoutProblem problem{.boxes = {{60, 20}, {60, 20}}, .links = {{0, 1}}};
    problem.checkCancelled = [] { throw Cancelled(); };

    EXPECT_THROW(layOut(problem, placeNothing), Cancelled);
}

}  // namespace

}  // namespace netloupe::test
