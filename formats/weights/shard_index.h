#pragma once

#include "formats/containers/probe.h"
#include "formats/weights/weight_files.h"

namespace netloupe {

/// The extension of the shards that a Hugging Face index lists, with its dot; empty for any other file.
std::string shardExtensionIn(const Probe& probe);

/// The files that such an index lists; none for any other file.
std::vector<std::string> shardsListedIn(const Probe& probe, const Progress& progress);

/// All of them as one model.
Model readShards(const ByteRange& index, ReadPart read, const Progress& progress);

}  // namespace netloupe
