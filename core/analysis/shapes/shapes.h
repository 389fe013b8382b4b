#pragma once

#include <unordered_map>

#include "core/analysis/shapes/inferred_types.h"
#include "core/analysis/shapes/input_sizes.h"
#include "core/analysis/shapes/work.h"
#include "core/model/progress.h"

namespace netloupe {

class Profile;

/// A size that cannot be worked out, mostly because it depends on data. It has a name so that the user can set it.
struct OpenSize {
    std::string name;
    /// The node whose result first has it.
    Place origin;
};

/// What follows from a model's operators and the sizes of its inputs. It lies over the model, which must outlive it;
/// an empty one adds nothing.
struct Shapes {
    InputSizes sizes;
    /// They follow from the model alone, without sizes or a profile.
    bool arePlain = false;
    /// Only where the type says more than, or something other than, the file.
    InferredTypes inferred;
    /// What the operators give, where the file declares something else and that is shown.
    std::unordered_map<const Value*, Shape> overruled;
    /// By graph and node.
    std::vector<std::vector<shapes::Work>> work;
    /// The first thousand, including those that the user has set.
    std::vector<OpenSize> openSizes;
    std::vector<Warning> warnings;

    const ValueType& typeOf(const Value& value) const {
        const ValueType* found = inferred.find(value);
        return found != nullptr ? *found : *value.type;
    }
    bool isInferred(const Value& value) const { return inferred.find(value) != nullptr; }

    const Shape* overruledShapeOf(const Value& value) const {
        const auto found = overruled.find(&value);
        return found == overruled.end() ? nullptr : &found->second;
    }

    static const std::shared_ptr<const Shapes>& none();
};

using ShapesPtr = std::shared_ptr<const Shapes>;

/// Reads only constants of a few elements. Sizes that name nothing are ignored. Without `sizes`, those that a profile
/// has recorded fill the gaps. Throws only Cancelled.
ShapesPtr inferShapes(const Model& model, const InputSizes& sizes = {}, const Profile* profile = nullptr,
                      const Progress& progress = {});
/// The same for the model as it is, and without any `work`, which saves time and memory.
ShapesPtr inferPlainShapes(const Model& model, const std::stop_token& stop = {});

}  // namespace netloupe
