#pragma once

#include "core/model/attribute.h"
#include "formats/pickle/object.h"

namespace netloupe::pickle {

/// The object as an attribute, cut off where it is deep or large. A Call shows its name and arguments.
AttributeValue attributeValueOf(const Object& object);

}  // namespace netloupe::pickle
