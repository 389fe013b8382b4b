#pragma once

#include "app/render/scene_maker.h"
#include "core/analysis/diff/matching.h"

namespace netloupe {

/// A newer version of a model, laid out as the one before it was.
struct Reloaded {
    ScenePtr scene;
    /// The earlier version is its side 0.
    ModelMatch match;
};

/// Shows the same graph with the same groups open, as far as they still exist. Throws Cancelled.
Reloaded sceneAfterReload(const SceneMaker& maker, const Scene& earlier, const ModelPtr& model, const ShapesPtr& shapes,
                          const Progress& progress);

}  // namespace netloupe
