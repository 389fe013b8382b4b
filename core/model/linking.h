#pragma once

#include "core/model/model.h"

namespace netloupe {

/// The last step of loading: records each value's producer and consumers, and warns of cycles and of values that
/// nothing defines.
void linkModel(Model& model);

}  // namespace netloupe
