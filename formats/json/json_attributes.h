#pragma once

#include "core/model/attribute.h"
#include "formats/json/json_document.h"

namespace netloupe {

/// Cut off where it is deep.
AttributeValue attributeFromJson(const JsonValue& value, int depth = 0);
Attributes attributesFromJson(const JsonValue& object, int depth = 0);

}  // namespace netloupe
