#pragma once

#include "core/model/graph.h"
#include "formats/pickle/object.h"

namespace netloupe::megengine {

/// Names the tensors of a traced call as ports, and adds its other arguments as attributes. The node's `info` supplies
/// the names of those that were passed by position; `skipped` leading ones stand for the module or class itself.
void describeArguments(Node& node, const pickle::Object& call, std::size_t skipped);

/// Whether two descriptions of a call's arguments nest in the same way and have the same constants.
bool haveSameForm(const pickle::Object& first, const pickle::Object& second);

}  // namespace netloupe::megengine
