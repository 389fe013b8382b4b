#include "core/model/tensor.h"

#include <algorithm>

#include "core/model/errors.h"

namespace netloupe {

void TensorReader::read(std::uint64_t /*first*/, std::span<std::byte> /*out*/) {
    throw Error("the tensor holds no numbers");
}

void TensorReader::readStrings(std::uint64_t /*first*/, std::span<std::string> /*out*/) {
    throw Error("the tensor holds no strings");
}

std::uint64_t Tensor::elementCount() const {
    return elementCountOf(shape).value_or(0);
}

void Tensor::setData(TensorData source) {
    state = DataState::Present;
    problem.clear();
    data = std::move(source);
}

void Tensor::setProblem(DataState why, std::string text) {
    state = why;
    problem = std::move(text);
    data = nullptr;
}

std::unique_ptr<TensorReader> Tensor::open(const std::stop_token& stop) const {
    if (state != DataState::Present) {
        throw Error(problem.empty() ? "the file holds no data for it" : problem);
    }
    return data(stop);
}

std::optional<std::uint64_t> elementCountOf(std::span<const std::int64_t> shape) {
    if (std::ranges::any_of(shape, [](std::int64_t size) { return size < 0; })) {
        return std::nullopt;
    }
    if (std::ranges::find(shape, 0) != shape.end()) {
        return 0;
    }
    std::uint64_t count = 1;
    for (const std::int64_t size : shape) {
        if (static_cast<std::uint64_t>(size) > maxElementCount / count) {
            return std::nullopt;
        }
        count *= static_cast<std::uint64_t>(size);
    }
    return count;
}

}  // namespace netloupe
