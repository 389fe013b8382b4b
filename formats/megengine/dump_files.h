#pragma once

#include "core/model/model.h"
#include "formats/containers/probe.h"

namespace netloupe::megengine {

/// Given the first 12 bytes: whether they start a dump of any version, alone or in a wrapper or a Lite pack.
bool isDumpFile(std::string_view head);

Model readDumpFile(const Probe& probe, const Progress& progress);

}  // namespace netloupe::megengine
