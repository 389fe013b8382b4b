#pragma once

#include "core/model/graph.h"
#include "core/model/progress.h"

namespace netloupe {

/// How far some weights have moved, in a form that can be summed.
struct Drift {
    double squares = 0;
    double differenceSquares = 0;
    /// The tensors that are in those sums, and those that could not be measured.
    std::uint64_t measured = 0;
    std::uint64_t unmeasured = 0;

    Drift& operator+=(const Drift& other);
    /// The length of the difference as a share of the first's length. Infinite if that was zero. Nothing if there is no
    /// tensor, or if all that were measured are equal and some were not measured.
    std::optional<double> relative() const;
};

/// How the real values of two tensors differ.
struct TensorDifference {
    bool differs = false;
    /// It is not known whether they differ.
    bool isUncompared = false;
    /// Absent where the elements cannot be set against each other. The last two leave out the NaN and infinities that
    /// both have, and are absent if one has others.
    std::optional<double> largest;
    std::optional<double> rootMeanSquare;
    std::optional<double> cosine;
    /// Why they cannot.
    std::string problem;

    /// Elements that are so in the second tensor, and not in the first.
    std::uint64_t newNans = 0;
    std::uint64_t newInfinities = 0;
    /// Elements that are NaN or infinite in the first, and finite in the second.
    std::uint64_t newlyFinite = 0;
    Drift drift{.unmeasured = 1};

    static TensorDifference uncompared(const std::string& why) {
        return {.isUncompared = true, .problem = "not compared: " + why};
    }
    /// The problem, or such as "2 new NaN, 1 new infinity". Empty if the figures say it all.
    std::string remark() const;
    /// For tensors that differ, such as "values differ by up to 0.5".
    std::string text() const;
};

/// Reads both once, in bounded memory. NaN equals NaN. One may split or join the other's axes. Throws only Cancelled.
TensorDifference differenceOf(const Tensor& one, const Tensor& other, const Progress& progress = {});

/// Of the scales and all that goes with them. Either may be null.
TensorDifference differenceOf(const Quantization* one, const Quantization* other, const Progress& progress = {});

/// For arrays of records, which have no data themselves: the tensors in their metadata, together. Nothing unless both
/// are such arrays, with the same fields.
std::optional<TensorDifference> differenceOfRecords(const Value& one, const Value& other,
                                                    const Progress& progress = {});

}  // namespace netloupe
