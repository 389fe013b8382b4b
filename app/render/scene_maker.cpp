#include "app/render/scene_maker.h"

#include <QCoreApplication>

#include "app/layout_worker/worker_pool.h"
#include "app/render/fonts.h"
#include "core/diagram/wrapping.h"
#include "core/model/parallel.h"

namespace netloupe {

SceneMaker::SceneMaker()
    : workers_(std::make_unique<WorkerPool>(QCoreApplication::applicationDirPath().toStdString() +
                                            "/../libexec/netloupe/netloupe-layout")),
      metrics_(startBeside([this]() -> std::unique_ptr<const TextMetrics> {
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
