#pragma once

#include <cstdint>
#include <string>

namespace netloupe::test {

/// Of the main graph. The test fails if any node is uncounted, or if shapes disagree.
std::uint64_t countedMacs(const std::string& fixture);
/// How many weights a comparison pairs and finds equal.
int equalWeightsOf(const std::string& first, const std::string& second);

}  // namespace netloupe::test
