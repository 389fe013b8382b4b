#pragma once

#include <string>
#include <vector>

#include "resources/embedded.h"

/// Where fuzzing starts, all made from the fixtures.
namespace netloupe::test::seeds {

using Seeds = std::vector<std::string>;

/// The files in a folder of fixtures whose names end so.
Seeds filesOf(const std::string& folder, std::string_view ending = {});
Seeds forReader(const std::string& format);
Seeds forDetection();
/// Those of all formats. The first byte of an input of the walker chooses one.
std::vector<embedded::File> flatSchemas();
Seeds forFlatWalker();
Seeds forMnnWeights();
Seeds forMsliteWeights();
Seeds forScriptCode();
Seeds forShapes();
Seeds forTables();

}  // namespace netloupe::test::seeds
