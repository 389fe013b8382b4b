#pragma once

#include <string>
#include <vector>

/// Where fuzzing starts, all made from the fixtures.
namespace netloupe::test::seeds {

using Seeds = std::vector<std::string>;

/// The files in a folder of fixtures whose names end so.
Seeds filesOf(const std::string& folder, std::string_view ending = {});
Seeds forReader(const std::string& format);
Seeds forDetection();
Seeds forFlatWalker();
Seeds forMnnWeights();
Seeds forMsliteWeights();
Seeds forShapes();

}  // namespace netloupe::test::seeds
