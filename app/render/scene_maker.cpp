#include "app/render/scene_maker.h"

#include "app/layout_worker/worker_pool.h"
#include "app/render/fonts.h"
#include "core/diagram/wrapping.h"
#include "core/model/parallel.h"
#include "core/platform/installation.h"
#include "core/platform/system.h"

namespace netloupe {
namespace {

// On Windows, Qt frees the fonts of a thread that is not its own in an order that crashes.
constexpr bool measuresAhead = !platform::isWindows;

}  // namespace

SceneMaker::SceneMaker()
    : workers_(std::make_unique<WorkerPool>(platform::workerPath("netloupe-layout"))),
      metrics_(startBesideIf(measuresAhead, [this]() -> std::unique_ptr<const TextMetrics> {
          auto metrics = std::make_unique<const FontMetrics>();
          workers_->startAhead();
          return metrics;
      })) {}

SceneMaker::~SceneMaker() = default;

ScenePtr SceneMaker::make(const SceneRequest& request, const std::stop_token& stop, const Scene* earlier) const {
    return buildScene(request, *metrics_.get(), workers_->placerForOneLayout(stop), earlier, {stop, {}});
}

ScenePtr SceneMaker::wrap(const Scene& scene, Aspect aspect) const {
    return wrapScene(scene, aspect, *metrics_.get());
}

}  // namespace netloupe
