#include "core/analysis/diff/rearrangement.h"

#include "core/tensor/views.h"

namespace netloupe {

TensorPtr Rearrangement::undone(const TensorPtr& tensor) const {
    if (isTransposed) {
        return permuted(tensor, std::vector<std::size_t>{1, 0});
    }
    if (headSize == 0) {
        return tensor;
    }
    const std::int64_t rows = tensor->shape[0];
    std::vector<std::int64_t> heads{rows / headSize, headSize / 2, 2,
                                    static_cast<std::int64_t>(tensor->elementCount()) / rows};
    if (isReversed) {
        std::swap(heads[1], heads[2]);
    }
    return reshaped(permuted(reshaped(tensor, heads), std::vector<std::size_t>{0, 2, 1, 3}), tensor->shape);
}

std::string Rearrangement::text() const {
    if (headSize > 0) {
        return "rows reordered in heads of " + std::to_string(headSize);
    }
    return isTransposed ? "transposed" : "";
}

}  // namespace netloupe
