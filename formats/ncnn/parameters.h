#pragma once

#include <map>

#include "core/model/attribute.h"

namespace netloupe::ncnn {

/// What a file says of a layer's parameters.
using NumberedParameters = std::map<std::int64_t, AttributeValue>;

/// Empty for a number that is newer than we know.
std::string_view layerNumbered(std::int64_t number);
bool isKnownLayer(std::string_view type);
/// The binary form does not say.
bool holdsReals(std::string_view type, std::int64_t number);
/// One without a name is called by its number.
Attributes namedParameters(std::string_view type, NumberedParameters stored);

}  // namespace netloupe::ncnn
