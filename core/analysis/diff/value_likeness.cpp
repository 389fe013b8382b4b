#include "core/analysis/diff/value_likeness.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/tensor/elements.h"

namespace netloupe {
namespace {

/// About its mean, and with a length of 1. Empty if it says nothing.
using CentredSample = std::vector<double>;

/// The rows, and all else as one axis.
std::array<std::uint64_t, 2> matrixSizesOf(const Tensor& tensor, bool isTransposed = false) {
    const auto longAxis = std::ranges::find_if(tensor.shape, [](std::int64_t size) { return size > 1; });
    const std::uint64_t rows = longAxis != tensor.shape.end() ? *longAxis : 1;
    return isTransposed ? std::array{tensor.elementCount() / rows, rows}
                        : std::array{rows, tensor.elementCount() / rows};
}

/// Where an element of the first model's matrix lies in the second's.
std::uint64_t movedPosition(std::uint64_t row, std::uint64_t column, const std::array<std::uint64_t, 2>& sizes,
                            const Rearrangement& move) {
    if (move.isTransposed) {
        return column * sizes[0] + row;
    }
    if (const std::uint64_t half = move.headSize / 2; half > 0) {
        const std::uint64_t within = row % move.headSize;
        row += (move.isReversed ? within % 2 * half + within / 2 : within % half * 2 + within / half) - within;
    }
    return row * sizes[1] + column;
}

CentredSample centredSampleOf(const Tensor& tensor, const Rearrangement& move, const Progress& progress) {
    constexpr std::uint64_t sampled = 256;
    const std::array sizes = matrixSizesOf(tensor, move.isTransposed);
    const std::uint64_t columns = std::min<std::uint64_t>(sizes[1], 8);
    const std::uint64_t rows = std::min(sizes[0], sampled / columns);
    CentredSample sample;
    try {
        NumberReader reader(tensor, progress.stop);
        for (std::uint64_t i = 0; i < rows * columns; ++i) {
            // Evenly spaced rows could all be the first of their heads, which never moves.
            const std::uint64_t row = i / columns * (sizes[0] / rows) + i / columns * 7 % (sizes[0] / rows);
            sample.push_back(reader.read(movedPosition(row, i % columns, sizes, move), 1)[0]);
        }
    } catch (const Error&) {
        return {};
    }
    const double mean = std::accumulate(sample.begin(), sample.end(), 0.0) / static_cast<double>(sample.size());
    std::ranges::for_each(sample, [&](double& number) { number -= mean; });
    const double length = std::sqrt(std::inner_product(sample.begin(), sample.end(), sample.begin(), 0.0));
    std::ranges::for_each(sample, [&](double& number) { number /= length; });
    return length > std::abs(mean) * 1e-9 && std::isfinite(length) ? sample : CentredSample();
}

std::vector<Rearrangement> possibleMoves(const Tensor& tensor, bool triesHeads) {
    std::vector<Rearrangement> moves;
    if (!triesHeads) {
        moves.resize(tensor.shape.size() == 2 ? 2 : 1);
        moves.back().isTransposed = moves.size() == 2;
        return moves;
    }
    for (const std::int64_t size : {16, 32, 48, 64, 80, 96, 128, 256}) {
        if (tensor.shape.size() <= 2 && tensor.shape[0] % size == 0) {
            moves.insert(moves.end(), {{.headSize = size}, {.headSize = size, .isReversed = true}});
        }
    }
    return moves;
}

struct Contender {
    std::size_t position = 0;
    const Tensor* tensor = nullptr;
    bool isTaken = false;
    /// 1 - correlation, to the nearest on the other side and to the next.
    std::array<double, 2> distances{HUGE_VAL, HUGE_VAL};
    Contender* nearest = nullptr;
    Rearrangement move;

    void meet(Contender& other, double distance, const Rearrangement& by) {
        if (distance < distances[0]) {
            distances = {distance, nearest == &other ? distances[1] : distances[0]};
            nearest = &other;
            move = by;
        } else if (nearest != &other) {
            distances[1] = std::min(distances[1], distance);
        }
    }

    bool isSure() const {
        // The gains of different normalisations have much in common, and are stored almost exactly.
        const double farthest = matrixSizesOf(*tensor)[1] > 1 ? 0.1 : 1e-3;
        return distances[0] < farthest && distances[1] > 4 * distances[0] + 1e-9;
    }
};

using Contenders = std::array<std::vector<Contender>, 2>;

void pairContenders(Contenders& all, bool triesHeads, std::vector<LikeTensors>& pairs, const Progress& progress) {
    std::vector<CentredSample> samples;
    std::ranges::transform(all[0], std::back_inserter(samples),
                           [&](const Contender& first) { return centredSampleOf(*first.tensor, {}, progress); });
    for (Contender& second : all[1]) {
        for (const Rearrangement& move : possibleMoves(*second.tensor, triesHeads)) {
            progress.throwIfCancelled();
            const CentredSample sample = centredSampleOf(*second.tensor, move, progress);
            for (std::size_t i = 0; i < samples.size() && !sample.empty(); ++i) {
                if (!samples[i].empty() &&
                    matrixSizesOf(*all[0][i].tensor) == matrixSizesOf(*second.tensor, move.isTransposed)) {
                    const double distance =
                        1 - std::inner_product(sample.begin(), sample.end(), samples[i].begin(), 0.0);
                    all[0][i].meet(second, distance, move);
                    second.meet(all[0][i], distance, move);
                }
            }
        }
    }
    for (Contender& first : all[0]) {
        if (first.isSure() && first.nearest->nearest == &first && first.nearest->isSure()) {
            pairs.push_back({{first.position, first.nearest->position}, first.move});
            first.isTaken = true;
            first.nearest->isTaken = true;
        }
    }
    for (std::vector<Contender>& side : all) {
        std::erase_if(side, [](const Contender& contender) { return contender.isTaken; });
        std::ranges::for_each(side, [](Contender& contender) { contender = {contender.position, contender.tensor}; });
    }
}

}  // namespace

std::vector<LikeTensors> pairByLikeness(const std::array<std::vector<TensorPtr>, 2>& tensors,
                                        const Progress& progress) {
    constexpr std::uint64_t fewestElements = 16;
    constexpr std::size_t mostOfOneSize = 2000;
    std::map<std::uint64_t, Contenders> bySize;
    for (const std::size_t side : {0, 1}) {
        for (std::size_t position = 0; position < tensors[side].size(); ++position) {
            const Tensor* tensor = tensors[side][position].get();
            if (tensor != nullptr && kindOf(tensor->dtype.element) == ElementKind::Float &&
                tensor->elementCount() >= fewestElements) {
                bySize[tensor->elementCount()][side].push_back({position, tensor});
            }
        }
    }
    std::vector<LikeTensors> pairs;
    for (auto& entry : bySize) {
        const auto canPair = [&] {
            return std::ranges::all_of(entry.second,
                                       [](const auto& side) { return !side.empty() && side.size() <= mostOfOneSize; });
        };
        if (canPair()) {
            pairContenders(entry.second, false, pairs, progress);
        }
        if (canPair()) {
            pairContenders(entry.second, true, pairs, progress);
        }
    }
    return pairs;
}

}  // namespace netloupe
