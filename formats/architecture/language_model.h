#pragma once

#include "core/model/model.h"

namespace netloupe::architecture {

/// These add what can be told of a model of weights alone: its architecture, packed weights, an adapter's rank and
/// targets, and its chat template and vocabulary.
void explainGguf(Model& model);
/// Its settings and its tokenizer are in files beside it.
void explainCheckpoint(Model& model, const Source& file);

}  // namespace netloupe::architecture
