#pragma once

#include <map>
#include <string>

#include "formats/containers/probe.h"

namespace netloupe::pytorch {

/// The files of an archive, by names without the one folder that PyTorch puts them in.
using Records = std::map<std::string, ByteRange>;
/// From such a name to the container's own.
using RecordNames = std::map<std::string, std::string>;

/// These two take a zip archive, or the folder that unzipping it leaves.
RecordNames recordNamesIn(const Probe& probe);
Records recordsIn(const Probe& probe);

bool isBigEndian(const Records& records);

}  // namespace netloupe::pytorch
