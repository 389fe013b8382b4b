#pragma once

#include "formats/containers/probe.h"
#include "formats/protobuf/lazy_protobuf.h"

namespace netloupe::onnx {

/// With Lists::Lazy, most nodes and descriptions of values of a very large graph stay in a binary file.
/// Lists::ForCopying is as Lists::Whole, and keeps even large fields that the schema lacks.
enum class Lists : std::uint8_t { Whole, Lazy, ForCopying };

/// Parses a file in any of ONNX's syntaxes. The numbers of large tensors stay in a binary file.
SkippedPayloads parseRecord(const Probe& probe, google::protobuf::Message& message, Lists lists,
                            const Progress& progress);

}  // namespace netloupe::onnx
