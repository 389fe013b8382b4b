#include "app/window/navigation/reloading.h"

namespace netloupe {

Reloaded sceneAfterReload(const SceneMaker& maker, const Scene& earlier, const ModelPtr& model, const ShapesPtr& shapes,
                          const Progress& progress) {
    ModelMatch match = matchModels(*earlier.model, *model, {progress.stop, {}});
    SceneRequest wanted{model, match.partnerOf({earlier.graphId}, 0).value_or(Place()).graph, earlier.options,
                        earlier.grouping};
    wanted.shapes = shapes;
    wanted.detail = earlier.detail;
    ScenePtr next = maker.make(wanted, progress.stop);
    if (earlier.groups && next->groups) {
        wanted.open = carriedOver(*earlier.groups, earlier.open, *next->groups, next->open);
        next = maker.make(wanted, progress.stop, next.get());
    }
    return {next, std::move(match)};
}

}  // namespace netloupe
