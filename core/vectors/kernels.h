#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/model/element_type.h"

/// The inner loops of scans. Each uses the widest vectors that the processor has, and gives the same bits on all.
namespace netloupe::vectors {

/// Turns elements into as many doubles. False for a type that has no loop here.
bool widen(ElementType type, std::span<const std::byte> elements, std::span<double> numbers);

/// Numbers as they are stored. The loops widen them as they go, which is quicker than a copy as doubles.
struct Reals {
    /// One for which `isReal` holds.
    ElementType type = ElementType::Float64;
    std::span<const std::byte> bytes;

    static bool isReal(ElementType type);
    static Reals of(std::span<const double> numbers) { return {ElementType::Float64, std::as_bytes(numbers)}; }
};

/// Of the finite numbers alone.
struct Tally {
    std::uint64_t finite = 0;
    std::uint64_t zeros = 0;
    double lowest = 0;
    double highest = 0;
    double sum = 0;
    double squares = 0;
};

Tally tallyOf(Reals numbers);

/// The first place of that number, or else the size.
std::size_t positionOf(std::span<const double> numbers, double wanted);

struct Sums {
    double plain = 0;
    double squares = 0;
};

/// Of (number × scale − origin) − centre, for the finite numbers.
Sums sumsAbout(Reals numbers, double scale, double origin, double centre);

/// Of the places where both numbers are finite.
struct PairSums {
    std::uint64_t finite = 0;
    double largestDifference = 0;
    double differenceSquares = 0;
    double products = 0;
    double leftSquares = 0;
    double rightSquares = 0;
};

/// Both have one type.
PairSums pairSumsOf(Reals lefts, Reals rights);

}  // namespace netloupe::vectors
