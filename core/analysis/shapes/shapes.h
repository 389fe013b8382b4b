#pragma once

#include <unordered_map>

#include "core/analysis/shapes/input_sizes.h"
#include "core/model/progress.h"

namespace netloupe {

/// What follows from a model's operators and the sizes of its inputs. It lies over the model, which must outlive it;
/// an empty one adds nothing.
struct Shapes {
    InputSizes sizes;
    /// Only where the type says more than, or something other than, the file.
    std::unordered_map<const Value*, ValueType> inferred;
    /// For each convolution and matrix product; nothing where a size is not a number.
    std::unordered_map<const Node*, std::optional<std::uint64_t>> macs;
    std::vector<Warning> warnings;

    const ValueType& typeOf(const Value& value) const {
        const auto found = inferred.find(&value);
        return found == inferred.end() ? *value.type : found->second;
    }
    bool isInferred(const Value& value) const { return inferred.contains(&value); }

    static const std::shared_ptr<const Shapes>& none();
};

using ShapesPtr = std::shared_ptr<const Shapes>;

/// Reads only constants of a few elements. Sizes that name nothing are ignored. Throws only Cancelled.
ShapesPtr inferShapes(const Model& model, const InputSizes& sizes = {}, const Progress& progress = {});

}  // namespace netloupe
