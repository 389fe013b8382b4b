#include "core/pairing/row_sample.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/model/errors.h"
#include "core/tensor/elements.h"

namespace netloupe::pairing {

RowSample::RowSample(const LayerWeight& weight, std::int64_t first, std::int64_t count) {
    constexpr std::int64_t longestRow = 24;
    constexpr std::int64_t mostNumbers = 144;
    const std::int64_t length = std::min(rowLengthOf(weight), longestRow);
    const std::int64_t rows = std::min(count, mostNumbers / length);
    length_ = length;
    try {
        NumberReader reader(*weight.values, {});
        // One read of a small weight is quicker than one for each row.
        constexpr std::int64_t mostReadWhole = 2048;
        const std::int64_t stride = rowLengthOf(weight);
        const bool isSmall = count * stride <= mostReadWhole && weight.problem.empty();
        const std::span<const double> whole =
            isSmall ? reader.read(first * stride, count * stride) : std::span<const double>();
        for (std::int64_t row = 0; row < rows && weight.problem.empty(); ++row) {
            const std::int64_t start = row * (count / rows) * stride;
            const std::span<const double> numbers =
                isSmall ? whole.subspan(start, length) : reader.read(first * stride + start, length);
            const double size = std::sqrt(std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0));
            std::ranges::transform(numbers, std::back_inserter(numbers_), [&](double number) {
                return size > 0 && std::isfinite(size) ? static_cast<float>(number / size) : 0.0F;
            });
        }
    } catch (const Error&) {
        numbers_.clear();
    }
    if (std::ranges::all_of(numbers_, [](float number) { return number == 0; })) {
        numbers_.clear();
    }
}

double RowSample::likeness(const RowSample& other) const {
    // Rows of one or two numbers all point much the same way.
    constexpr std::size_t fewestFreeNumbers = 8;
    double sum = 0;
    std::size_t rows = 0;
    for (std::size_t start = 0; start < std::min(numbers_.size(), other.numbers_.size()); start += length_) {
        const auto row = std::span(numbers_).subspan(start, length_);
        const float product = std::transform_reduce(row.begin(), row.end(), &other.numbers_[start], 0.0F);
        sum += std::abs(product);
        rows += product != 0 ? 1 : 0;
    }
    return rows * (length_ - 1) >= fewestFreeNumbers ? sum / static_cast<double>(rows) : 0;
}

}  // namespace netloupe::pairing
