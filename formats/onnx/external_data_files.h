#pragma once

#include <string>
#include <vector>

#include "formats/containers/probe.h"

namespace netloupe::onnx {

/// The files in which a model keeps tensors. It steps through the records of a binary file without parsing them.
std::vector<std::string> externalDataFilesOf(const Probe& probe, const Progress& progress);

}  // namespace netloupe::onnx
