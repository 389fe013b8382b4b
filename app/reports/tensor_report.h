#pragma once

#include <ostream>

#include "core/tensor/named_tensor.h"

namespace netloupe {

// Both read all of the tensor for its statistics, and throw Error if they cannot.

void writeTensorText(std::ostream& out, const NamedTensor& subject);
/// docs/command-line.md describes it.
void writeTensorJson(std::ostream& out, const NamedTensor& subject);

}  // namespace netloupe
