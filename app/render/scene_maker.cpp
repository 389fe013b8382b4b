#include "app/render/scene_maker.h"

#include <QCoreApplication>

#include "app/layout_worker/worker_pool.h"
#include "app/render/fonts.h"
#include "core/diagram/wrapping.h"

namespace netloupe {

SceneMaker::SceneMaker()
    : metrics_(std::make_unique<FontMetrics>()),
      workers_(std::make_unique<WorkerPool>(QCoreApplication::applicationDirPath().toStdString() +
                                            "/../libexec/netloupe/netloupe-layout")) {}

SceneMaker::~SceneMaker() = default;

ScenePtr SceneMaker::make(const SceneRequest& request, const std::stop_token& stop, const Scene* earlier) const {
    return buildScene(request, *metrics_, workers_->placerForOneLayout(stop), earlier, {stop, {}});
}

ScenePtr SceneMaker::wrap(const Scene& scene, Aspect aspect) const {
    return wrapScene(scene, aspect, *metrics_);
}

}  // namespace netloupe
