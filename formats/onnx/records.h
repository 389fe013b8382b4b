#pragma once

#include "formats/containers/probe.h"
#include "formats/protobuf/lazy_protobuf.h"

namespace netloupe::onnx {

/// Parses a file in any of ONNX's syntaxes. The numbers of large tensors stay in a binary file.
SkippedPayloads parseRecord(const Probe& probe, google::protobuf::Message& message, const Progress& progress);

}  // namespace netloupe::onnx
