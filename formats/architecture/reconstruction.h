#pragma once

#include "core/model/model.h"
#include "formats/architecture/settings.h"

namespace netloupe::architecture {

/// Gives a model of weights alone a graph of its layers, and the facts that go with it. If the settings and the tensors
/// do not agree on a known family, the model stays as it is.
void reconstruct(Model& model, const Settings& settings);

}  // namespace netloupe::architecture
