#pragma once

#include "formats/gguf/blocks.h"

namespace netloupe::gguf {

/// Each gives element `i` of a block of the type in its name. Their codes pick points of 4 or 8 elements from a grid.
float iq2Xxs(const Block& block, int i);
float iq2Xs(const Block& block, int i);
float iq2S(const Block& block, int i);
float iq3Xxs(const Block& block, int i);
float iq3S(const Block& block, int i);
float iq1S(const Block& block, int i);
float iq1M(const Block& block, int i);

}  // namespace netloupe::gguf
