#pragma once

#include <functional>
#include <string>
#include <vector>

namespace netloupe::test {

/// One parser, for libFuzzer and for the tests that replay and mutate its inputs.
struct FuzzTarget {
    std::string name;
    /// Throws Error for input that it refuses. Any other way out is a fault.
    std::function<void(const std::string&)> run;
    std::function<std::vector<std::string>()> seeds;
};

std::vector<FuzzTarget> fuzzTargets();

}  // namespace netloupe::test
