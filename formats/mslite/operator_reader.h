#pragma once

#include "core/text/release.h"
#include "formats/building/data_problems.h"
#include "formats/flat/flat_buffer.h"

namespace netloupe::mslite {

/// Completes the node at `place`, whose inputs and outputs are set, from a CNode table.
void readOperator(Model& model, const Place& place, const FlatTable& stored, Release release, DataProblems& problems);

/// The same for a file from before MSL2.
void readEarlyOperator(Node& node, std::string name, const FlatTable& primitive);

/// The axis along which a weight has its scales, which the file does not store, if it is that input of the node.
/// Negative axes count from the end; nothing means that this input has no rule of its own.
std::optional<std::int64_t> channelAxisOf(const FlatTable& stored, std::size_t input, Release release,
                                          const FlatVector& tensors);

}  // namespace netloupe::mslite
