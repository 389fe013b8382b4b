#pragma once

#include <span>

#include "core/vectors/scaled_codes.h"
#include "formats/gguf/blocks.h"

/// The types that most files use, described for vector instructions. Each function fills in the runs of the block that
/// starts at byte `at`.
namespace netloupe::gguf {

using Runs = std::span<vectors::CodeRun>;

void runsOfQ4x0(const Block& blocks, int at, Runs runs);
void runsOfQ8x0(const Block& blocks, int at, Runs runs);
void runsOfQ4K(const Block& blocks, int at, Runs runs);
void runsOfQ5K(const Block& blocks, int at, Runs runs);
void runsOfQ6K(const Block& blocks, int at, Runs runs);

}  // namespace netloupe::gguf
