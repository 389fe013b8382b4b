#include "core/analysis/weights/distinct_readings.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <unordered_map>

#include "core/model/hashing.h"
#include "core/tensor/elements.h"

namespace netloupe {

namespace {

template <class KeyOf>
std::vector<Reading> joinedByKey(std::vector<Reading> readings, KeyOf keyOf) {
    if (readings.size() < 2) {
        return readings;
    }
    std::vector<Reading> joined;
    std::unordered_map<std::uint64_t, std::size_t> positions;
    for (Reading& reading : readings) {
        const auto [entry, isNew] = positions.try_emplace(keyOf(reading.weight), joined.size());
        if (isNew) {
            joined.push_back(std::move(reading));
        } else {
            std::ranges::copy(reading.users, std::back_inserter(joined[entry->second].users));
        }
    }
    return joined;
}

/// A part whose entries change nothing counts as absent.
std::uint64_t hashOfPart(const TensorPtr& part, double neutral, const std::stop_token& stop) {
    const std::vector<double> numbers = part ? allNumbers(*part, stop) : std::vector<double>();
    if (std::ranges::count(numbers, neutral) == std::ssize(numbers)) {
        return 0;
    }
    std::uint64_t hash = 1;
    for (const double number : numbers) {
        hash = mixIn(hash, std::bit_cast<std::uint64_t>(number));
    }
    return hash;
}

std::uint64_t keyByContent(const LogicalWeight& weight, const std::stop_token& stop) {
    const Quantization* parts = weight.quantization.get();
    const bool isAlongOneAxis = parts != nullptr && (parts->axis || parts->entryCount() == 1);
    if (!isAlongOneAxis || !weight.packing.empty()) {
        return weight.decodingKey;
    }
    try {
        std::uint64_t hash = mixIn(parts->axis.value_or(-1), parts->block);
        hash = mixIn(hash, hashOfPart(parts->scales, 1, stop));
        hash = mixIn(hash, hashOfPart(parts->zeroPoints, 0, stop));
        hash = mixIn(hash, hashOfPart(parts->gains, 1, stop));
        hash = mixIn(hash, hashOfPart(parts->offsets, 0, stop));
        return mixIn(hash, hashOfPart(parts->codebook, 0, stop));
    } catch (const Error&) {
        // Whoever reads the values is told.
        return weight.decodingKey;
    }
}

}  // namespace

std::vector<Reading> distinctReadings(std::vector<Reading> readings, const std::stop_token& stop) {
    readings = joinedByKey(std::move(readings), [](const LogicalWeight& weight) { return weight.decodingKey; });
    return joinedByKey(std::move(readings), [&](const LogicalWeight& weight) { return keyByContent(weight, stop); });
}

}  // namespace netloupe
