#pragma once

#include "core/model/model.h"
#include "formats/architecture/settings.h"
#include "formats/architecture/slots.h"

namespace netloupe::architecture {

/// Counts the parameters, and lists the tensors that are not `placed`.
Architecture countArchitecture(const Graph& weights, const Graph& drawn, const std::vector<bool>& placed);

/// For people: the family, how each role is stored across the blocks, and what is unplaced.
Attributes describeArchitecture(const Graph& weights, const Settings& settings, const SortedTensors& tensors,
                                const Architecture& facts);

}  // namespace netloupe::architecture
