#pragma once

#include "core/deployment/float_islands.h"
#include "core/deployment/live_memory.h"
#include "core/pages/attachments.h"
#include "core/pages/listing.h"

namespace netloupe {

/// With "≥" and what is missing, if some sizes are unknown.
std::string peakText(const LiveMemory& memory);

/// The values that are alive at the peak, and the memory along the model.
Listing memoryListing(const Findings& findings, const LiveMemory& memory);
Listing islandListing(const DescribedLayers& described, const std::vector<FloatIsland>& islands);
Listing supportListing(const Support& support);
Listing nodeDataListing(const NodeData& data);
/// Each value's statistics, and its range along the model.
Listing recordingListing(const RecordingPtr& recording);

/// Such as "-1.5 to 3.25, 2 NaN".
std::string recordedRangeText(const RecordedValue& value);

}  // namespace netloupe
