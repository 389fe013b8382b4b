#pragma once

#include <string>

#include "tests/fuzz/choices.h"

namespace netloupe::test {

/// A well-formed ONNX file whose operators have the right attributes, but senseless values and wiring. Mutating a
/// file's bytes would seldom get that far into the rules for shapes.
std::string randomOnnxFile(Choices choices);

}  // namespace netloupe::test
