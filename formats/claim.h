#pragma once

#include <string>
#include <vector>

#include "formats/format.h"

namespace netloupe {

/// A reader's claim to a file or folder.
struct Claim {
    /// Null if there is none.
    const Format* format = nullptr;
    Match match = Match::None;
    bool isTensorsOnly = false;
};

/// Of equally sure claims the first wins. A reader that fails only withdraws its own.
Claim surestClaim(const Probe& probe);

/// What `list` finds, as paths that start like `path`, which is the probed file's. Empty if it is null or fails.
std::vector<std::string> filesNamedBy(ListFiles list, const Probe& probe, const std::string& path,
                                      const Progress& progress);

}  // namespace netloupe
