#pragma once

#include <future>
#include <memory>
#include <stop_token>

#include "core/diagram/aspect.h"
#include "core/diagram/scene.h"

namespace netloupe {

class WorkerPool;

/// Makes scenes with the program's fonts and layout workers. Needs a QGuiApplication; any thread may use it.
class SceneMaker {
public:
    SceneMaker();
    ~SceneMaker();

    /// Throws Cancelled.
    ScenePtr make(const SceneRequest& request, const std::stop_token& stop = {}, const Scene* earlier = nullptr) const;
    /// See wrapScene.
    ScenePtr wrap(const Scene& scene, Aspect aspect) const;

private:
    std::unique_ptr<WorkerPool> workers_;
    /// They are measured, and workers started, while the window is built and the model is read.
    std::shared_future<std::unique_ptr<const TextMetrics>> metrics_;
};

}  // namespace netloupe
