#pragma once

#include "core/analysis/costs.h"
#include "core/model/progress.h"

namespace netloupe {

/// A model with all that has been worked out about it. It never changes.
struct Findings {
    ModelPtr model;
    ShapesPtr shapes = Shapes::none();
    /// Null unless one has been loaded.
    std::shared_ptr<const Profile> profile;
    /// Empty until the model has been analysed.
    Costs costs;

    bool isComplete() const { return !costs.empty(); }
    /// Those of loading, then those about shapes.
    std::vector<Warning> warnings() const {
        std::vector<Warning> all = model->warnings;
        all.insert(all.end(), shapes->warnings.begin(), shapes->warnings.end());
        return all;
    }
};

using FindingsPtr = std::shared_ptr<const Findings>;

inline FindingsPtr analyse(const ModelPtr& model, const InputSizes& sizes = {},
                           const std::shared_ptr<const Profile>& profile = {}, const Progress& progress = {}) {
    const ShapesPtr shapes = inferShapes(*model, sizes, profile.get(), progress);
    return std::make_shared<const Findings>(
        Findings{model, shapes, profile, countCosts(*model, *shapes, profile.get())});
}

}  // namespace netloupe
