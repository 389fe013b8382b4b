#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace netloupe {

/// How far some numbers are from those that they should be.
class ErrorSums {
public:
    void add(double wanted, double found);
    void add(std::span<const double> wanted, std::span<const double> found);
    ErrorSums& operator+=(const ErrorSums& other);

    /// In dB: infinite for equal numbers, and minus infinite if a NaN or an infinity has come or gone.
    double signalToNoise() const;
    /// The same for the finite numbers alone, if the found ones had the best common factor.
    double signalToNoiseAfterScaling() const;
    /// These two are absent if a NaN or an infinity has come or gone, and the cosine also if either side is all zeros.
    std::optional<double> cosine() const;
    std::optional<double> largestDifference() const { return broken_ == 0 ? std::optional(largest_) : std::nullopt; }

private:
    double wantedSquares_ = 0;
    double foundSquares_ = 0;
    double products_ = 0;
    double errorSquares_ = 0;
    double largest_ = 0;
    std::uint64_t broken_ = 0;
};

}  // namespace netloupe
