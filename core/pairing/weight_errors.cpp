#include "core/pairing/weight_errors.h"

#include <algorithm>
#include <cmath>

#include "core/model/errors.h"
#include "core/pairing/channel_terms.h"
#include "core/pairing/row_sample.h"
#include "core/tensor/elements.h"
#include "core/tensor/statistics.h"

namespace netloupe {
namespace {

using pairing::ChannelTerms;
using WeightPair = std::array<const LayerWeight*, 2>;

std::array<NumberReader, 2> readersOf(const WeightPair& weights, const Progress& progress) {
    for (const LayerWeight* weight : weights) {
        if (!weight->problem.empty()) {
            throw Error(weight->problem);
        }
    }
    if (isInteger(weights[0]->values->dtype.element) != isInteger(weights[1]->values->dtype.element)) {
        throw Error("one side has codes whose scale is not known");
    }
    return {NumberReader(*weights[0]->values, progress.stop), NumberReader(*weights[1]->values, progress.stop)};
}

template <class Compare>
WeightError attempt(std::string role, Compare compare) {
    WeightError error{std::move(role)};
    try {
        compare(error);
    } catch (const Error& failure) {
        return {.role = std::move(error.role), .problem = failure.what()};
    }
    return error;
}

std::size_t sharedRowsOf(const WeightPair& weights) {
    return std::min(pairing::rowCountOf(*weights[0]), pairing::rowCountOf(*weights[1]));
}

/// `buffer` holds the result unless the gain is 1.
std::span<const double> timesGain(std::span<const double> numbers, double gain, std::vector<double>& buffer) {
    if (gain == 1) {
        return numbers;
    }
    buffer.resize(numbers.size());
    std::ranges::transform(numbers, buffer.begin(), [&](double number) { return number * gain; });
    return buffer;
}

/// Calls `visit(row, wanted, found)` for each stretch of a row.
template <class Visit>
void walkMatrices(const WeightPair& weights, const std::array<ChannelTerms, 2>& terms, const LayerPair& pair,
                  const Progress& progress, Visit visit) {
    std::array readers = readersOf(weights, progress);
    const std::uint64_t length = pairing::rowLengthOf(*weights[0]);
    const std::array<std::uint64_t, 2> starts{pair.firstRows[0] * length, pair.firstRows[1] * length};
    std::array<std::vector<double>, 2> buffers;
    forEachChunk(sharedRowsOf(weights) * length, {progress.stop, {}}, [&](std::uint64_t first, std::size_t count) {
        const std::span<const double> wanted = readers[0].read(starts[0] + first, count);
        const std::span<const double> found = readers[1].read(starts[1] + first, count);
        for (std::size_t at = 0; at < count;) {
            const std::size_t row = (first + at) / length;
            const std::size_t size = std::min(count - at, length - (first + at) % length);
            visit(row, timesGain(wanted.subspan(at, size), terms[0].gains[pair.firstRows[0] + row], buffers[0]),
                  timesGain(found.subspan(at, size), terms[1].gains[pair.firstRows[1] + row], buffers[1]));
            at += size;
        }
    });
}

void compareMatrices(WeightError& error, const WeightPair& weights, const std::array<ChannelTerms, 2>& terms,
                     const LayerPair& pair, const Progress& progress) {
    error.channels.resize(sharedRowsOf(weights));
    walkMatrices(weights, terms, pair, progress,
                 [&](std::size_t row, std::span<const double> wanted, std::span<const double> found) {
                     error.channels[row].add(wanted, found);
                 });
    std::ranges::for_each(error.channels, [&](const ErrorSums& channel) { error.total += channel; });
}

/// Whether a layer after it, other than a product, stores a number for each of its channels.
bool mayHavePassedBiasOn(const DescribedLayers& side, LayerId id, std::size_t rows) {
    const Graph& graph = side.graph();
    const auto holdsOnePerRow = [&](NodeId node) {
        return std::ranges::any_of(graph[node].inputs, [&](ValueId input) {
            if (input == noValue) {
                return false;
            }
            const NodeId producer = graph[input].producer;
            const ValueId stored = producer != noNode && !graph[input].tensor && side.layers.isHelper(producer)
                                       ? graph[producer].input(0)
                                       : input;
            // Projections can have their biases joined.
            const TensorPtr tensor = stored != noValue ? graph[stored].tensor : nullptr;
            return tensor && tensor->elementCount() >= rows && kindOf(tensor->dtype.element) != ElementKind::Bool;
        });
    };
    return std::ranges::any_of(side[id].users, [&](LayerId user) {
        const PartFamily family = side.layers[user].family();
        return family != PartFamily::Convolution && family != PartFamily::Linear &&
               std::ranges::any_of(side.layers[user].nodes, holdsOnePerRow);
    });
}

WeightError compareOffsets(const Sides& sides, const std::array<ChannelTerms, 2>& terms, const LayerPair& pair,
                           std::size_t rows) {
    WeightError bias{"bias"};
    for (std::size_t row = 0; row < rows; ++row) {
        bias.total.add(terms[0].offsets[pair.firstRows[0] + row], terms[1].offsets[pair.firstRows[1] + row]);
    }
    // Optimisers move a bias into the normalisation that follows, and converters add one of zeros.
    const std::size_t lacking = terms[0].hasOffsets ? 1 : 0;
    if (!terms[lacking].hasOffsets && bias.total.largestDifference() != 0 &&
        mayHavePassedBiasOn(sides[lacking], pair.layers[lacking], rows)) {
        return {.role = "bias", .problem = "only one of the two has it, and the other may add it in the next layer"};
    }
    return bias;
}

void comparePlainly(WeightError& error, const WeightPair& weights, const Progress& progress) {
    if (weights[0]->values->elementCount() != weights[1]->values->elementCount()) {
        throw Error("the two have different sizes");
    }
    std::array readers = readersOf(weights, progress);
    forEachChunk(weights[0]->values->elementCount(), {progress.stop, {}}, [&](std::uint64_t first, std::size_t count) {
        error.total.add(readers[0].read(first, count), readers[1].read(first, count));
    });
}

/// Only where a role occurs equally often on both sides is it clear which weights belong together.
void compareByRoles(std::vector<WeightError>& errors, const std::array<std::vector<const LayerWeight*>, 2>& weights,
                    const std::string& prefix, const Progress& progress) {
    for (const InputRole role :
         {InputRole::Weight, InputRole::RecurrentWeight, InputRole::Bias, InputRole::Mean, InputRole::Variance}) {
        std::array<std::vector<const LayerWeight*>, 2> lists = weights;
        std::ranges::for_each(lists, [&](auto& list) {
            std::erase_if(list, [&](const LayerWeight* weight) { return weight->role != role; });
        });
        const std::string name = prefix + std::string(roleNames()[indexOf(role)]);
        if (lists[0].size() != lists[1].size()) {
            errors.push_back({.role = name, .problem = "the two layers do not hold it in the same way"});
            continue;
        }
        for (std::size_t i = 0; i < lists[0].size(); ++i) {
            errors.push_back(attempt(name, [&](WeightError& error) {
                comparePlainly(error, {lists[0][i], lists[1][i]}, progress);
            }));
        }
    }
}

/// Each weight of the layer that was taken in is set against the nearest that the fused one holds.
std::vector<WeightError> compareFused(const Sides& sides, const LayerPair& pair, const Progress& progress) {
    const std::size_t fused = *pair.fusedSide;
    const DescribedLayers::Entry& whole = sides[fused][pair.layers[fused]];
    std::vector<WeightError> errors;
    for (const LayerWeight& weight : sides[1 - fused][pair.layers[1 - fused]].weights) {
        WeightError nearest{.role = std::string(roleNames()[indexOf(weight.role)]),
                            .problem = "it is not found within the fused layer"};
        for (const LayerWeight& held : whole.weights) {
            if (&held == whole.matrix() || held.role != weight.role || held.shape != weight.shape) {
                continue;
            }
            const WeightPair both = fused == 0 ? WeightPair{&held, &weight} : WeightPair{&weight, &held};
            const WeightError error =
                attempt(nearest.role, [&](WeightError& found) { comparePlainly(found, both, progress); });
            if (!nearest.problem.empty() ||
                (error.problem.empty() && error.total.signalToNoise() > nearest.total.signalToNoise())) {
                nearest = error;
            }
        }
        errors.push_back(std::move(nearest));
    }
    return errors;
}

}  // namespace

std::size_t WeightError::worstChannel() const {
    const auto differenceIn = [](const ErrorSums& sums) { return sums.largestDifference().value_or(HUGE_VAL); };
    return std::ranges::max_element(channels, {}, differenceIn) - channels.begin();
}

WeightHistograms weightHistogramsOf(const Sides& sides, const LayerPair& pair, std::size_t bins,
                                    const Progress& progress) {
    const WeightPair matrices{sides[0][pair.layers[0]].matrix(), sides[1][pair.layers[1]].matrix()};
    if (matrices[0] == nullptr || matrices[1] == nullptr) {
        return {};
    }
    const std::array terms{pairing::channelTermsOf(sides[0], pair.layers[0]),
                           pairing::channelTermsOf(sides[1], pair.layers[1])};
    const auto forEachFinite = [&](auto visit) {
        walkMatrices(matrices, terms, pair, progress,
                     [&](std::size_t, std::span<const double> wanted, std::span<const double> found) {
                         for (const auto& [side, numbers] : {std::pair(0, wanted), {1, found}}) {
                             for (const double number : numbers) {
                                 if (std::isfinite(number)) {
                                     visit(side, number);
                                 }
                             }
                         }
                     });
    };
    Bins range{HUGE_VAL, -HUGE_VAL, bins};
    forEachFinite([&](int, double number) {
        range = {std::min(range.lowest, number), std::max(range.highest, number), bins};
    });
    if (range.lowest > range.highest) {
        return {};
    }
    WeightHistograms histograms{range.lowest, range.highest};
    histograms.counts.fill(std::vector<std::uint64_t>(bins));
    forEachFinite([&](int side, double number) { ++histograms.counts[side][range.of(number)]; });
    return histograms;
}

std::vector<WeightError> weightErrorsOf(const Sides& sides, const LayerPair& pair, const Progress& progress) {
    if (pair.fusedSide) {
        return compareFused(sides, pair, progress);
    }
    const WeightPair matrices{sides[0][pair.layers[0]].matrix(), sides[1][pair.layers[1]].matrix()};
    std::vector<WeightError> errors;
    std::array<ChannelTerms, 2> terms;
    if (matrices[0] == nullptr || matrices[1] == nullptr) {
        for (const std::size_t side : {0, 1}) {
            std::ranges::for_each(sides[side][pair.layers[side]].weights,
                                  [&](const LayerWeight& weight) { terms[side].others.push_back(&weight); });
        }
        compareByRoles(errors, {terms[0].others, terms[1].others}, "", progress);
        return errors;
    }
    errors.push_back(attempt("weight", [&](WeightError& error) {
        terms = {pairing::channelTermsOf(sides[0], pair.layers[0]), pairing::channelTermsOf(sides[1], pair.layers[1])};
        compareMatrices(error, matrices, terms, pair, progress);
    }));
    if (const std::size_t rows = errors[0].channels.size(); rows > 0 && (terms[0].hasOffsets || terms[1].hasOffsets)) {
        errors.push_back(compareOffsets(sides, terms, pair, rows));
    }
    if (!pair.hasFusedNeighbours || (!terms[0].others.empty() && !terms[1].others.empty())) {
        compareByRoles(errors, {terms[0].others, terms[1].others}, "other_", progress);
    }
    return errors;
}

}  // namespace netloupe
