#include "core/pairing/weight_errors.h"

#include <algorithm>

#include "core/model/errors.h"
#include "core/pairing/channel_terms.h"
#include "core/pairing/row_sample.h"
#include "core/tensor/elements.h"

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

void compareMatrices(WeightError& error, const WeightPair& weights, const std::array<ChannelTerms, 2>& terms,
                     const LayerPair& pair, const Progress& progress) {
    std::array readers = readersOf(weights, progress);
    const std::uint64_t length = pairing::rowLengthOf(*weights[0]);
    error.channels.resize(std::min(pairing::rowCountOf(*weights[0]), pairing::rowCountOf(*weights[1])));
    const std::array<std::uint64_t, 2> starts{pair.firstRows[0] * length, pair.firstRows[1] * length};
    forEachChunk(error.channels.size() * length, {progress.stop, {}}, [&](std::uint64_t first, std::size_t count) {
        const std::span<const double> wanted = readers[0].read(starts[0] + first, count);
        const std::span<const double> found = readers[1].read(starts[1] + first, count);
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t row = (first + i) / length;
            error.channels[row].add(wanted[i] * terms[0].gains[pair.firstRows[0] + row],
                                    found[i] * terms[1].gains[pair.firstRows[1] + row]);
        }
    });
    std::ranges::for_each(error.channels, [&](const ErrorSums& channel) { error.total += channel; });
}

WeightError compareOffsets(const std::array<ChannelTerms, 2>& terms, const LayerPair& pair, std::size_t rows) {
    WeightError bias{"bias"};
    for (std::size_t row = 0; row < rows; ++row) {
        bias.total.add(terms[0].offsets[pair.firstRows[0] + row], terms[1].offsets[pair.firstRows[1] + row]);
    }
    // Optimisers move a bias into the normalisation that follows, and converters add one of zeros.
    if (terms[0].hasOffsets != terms[1].hasOffsets && bias.total.largestDifference() != 0) {
        return {.role = "bias", .problem = "only one of the two has it: it was moved to another layer, or lost"};
    }
    return bias;
}

void comparePlainly(WeightError& error, const WeightPair& weights, const Progress& progress) {
    if (weights[0]->values->elementCount() != weights[1]->values->elementCount()) {
        throw Error("the two have different sizes");
    }
    std::array readers = readersOf(weights, progress);
    forEachChunk(weights[0]->values->elementCount(), {progress.stop, {}}, [&](std::uint64_t first, std::size_t count) {
        const std::span<const double> wanted = readers[0].read(first, count);
        const std::span<const double> found = readers[1].read(first, count);
        for (std::size_t i = 0; i < count; ++i) {
            error.total.add(wanted[i], found[i]);
        }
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

}  // namespace

std::vector<WeightError> weightErrorsOf(const Sides& sides, const LayerPair& pair, const Progress& progress) {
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
        errors.push_back(compareOffsets(terms, pair, rows));
    }
    compareByRoles(errors, {terms[0].others, terms[1].others}, "other_", progress);
    return errors;
}

}  // namespace netloupe
