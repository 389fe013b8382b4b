#include "core/tensor/sparse_data.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "core/model/errors.h"

namespace netloupe {
namespace {

class SparseReader : public TensorReader {
public:
    SparseReader(ElementType type, TensorReader& values, std::vector<std::uint64_t> positions)
        : width_(widthOf(type)), positions_(std::move(positions)), order_(positions_.size()) {
        if (type == ElementType::String) {
            strings_.resize(positions_.size());
            values.readStrings(0, strings_);
        } else {
            numbers_.resize(positions_.size() * width_);
            values.read(0, numbers_);
        }
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::stable_sort(order_, {}, [&](std::size_t entry) { return positions_[entry]; });
    }

    void read(std::uint64_t first, std::span<std::byte> out) override {
        std::ranges::fill(out, std::byte{0});
        for (const std::size_t entry : entriesIn(first, out.size() / width_)) {
            std::copy_n(&numbers_[entry * width_], width_, &out[(positions_[entry] - first) * width_]);
        }
    }

    void readStrings(std::uint64_t first, std::span<std::string> out) override {
        std::ranges::fill(out, std::string());
        for (const std::size_t entry : entriesIn(first, out.size())) {
            out[positions_[entry] - first] = strings_[entry];
        }
    }

private:
    std::span<const std::size_t> entriesIn(std::uint64_t first, std::uint64_t count) const {
        const auto position = [&](std::size_t entry) { return positions_[entry]; };
        return {std::ranges::lower_bound(order_, first, {}, position),
                std::ranges::lower_bound(order_, first + count, {}, position)};
    }

    std::size_t width_;
    std::vector<std::uint64_t> positions_;
    std::vector<std::size_t> order_;
    std::vector<std::byte> numbers_;
    std::vector<std::string> strings_;
};

}  // namespace

TensorData sparseData(ElementType type, std::uint64_t elementCount, TensorData values, SparsePositions positions) {
    return [=, values = std::move(values), positions = std::move(positions)](const std::stop_token& stop) {
        std::vector<std::uint64_t> found = positions(stop);
        if (std::ranges::any_of(found, [&](std::uint64_t position) { return position >= elementCount; })) {
            throw FormatError("an index of the sparse tensor lies outside its shape");
        }
        return std::make_unique<SparseReader>(type, *values(stop), std::move(found));
    };
}

}  // namespace netloupe
