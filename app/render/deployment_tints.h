#pragma once

#include "app/render/tints.h"
#include "core/layers/described_layers.h"
#include "core/pages/attachments.h"

namespace netloupe {

/// By the precision in which each layer computes. A group shows the widest that it holds.
Tinter precisionTints(const DescribedLayers& described);

/// Marks what the target lacks.
Tinter supportTints(const Support& support);

/// By the largest magnitude that each box gave, and NaN and infinities above all.
Tinter recordingTints(const Recording& recording);

/// By the sum of the column's numbers in each box, or else by its words.
Tinter nodeDataTints(const NodeDataPtr& data, std::size_t column);

}  // namespace netloupe
