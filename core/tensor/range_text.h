#pragma once

#include <string>

#include "core/model/model.h"

/// Exporters write "up to the end" as the largest integer, which no reader recognises at a glance.
namespace netloupe {

/// Whether the node's input at that position, or its attributes, can say where a range ends.
bool inputEndsRange(const Node& node, std::size_t position);
bool attributesEndRange(const Node& node);

/// "[0, end]" for "[0, 9223372036854775807]". A backward range's end, the least integer, reads "start".
std::string withEndsInWords(std::string text);

}  // namespace netloupe
