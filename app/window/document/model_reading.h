#pragma once

#include "app/window/document/change_watcher.h"
#include "app/window/document/open_request.h"
#include "core/analysis/findings.h"

namespace netloupe {

struct ModelReading {
    /// Null if the file could not be read, and then `problem` says why.
    FindingsPtr findings;
    std::string problem;
    /// The models in a folder that has several.
    std::vector<std::string> choices;
    /// The graph or node that the request names.
    Place start;
    /// The model's own is from before it was read, so that no change goes unseen.
    ChangeWatcher::Stamps stamps;
};

/// A large model is not analysed, so that its first picture comes sooner. Throws Error if the request names what the
/// model lacks, and Cancelled.
ModelReading readFirstVersion(const OpenRequest& request, const Progress& progress);

/// Sizes for inputs that the model no longer has are no error here. Throws Cancelled.
ModelReading readLaterVersion(const OpenRequest& request, const InputSizes& sizes, const Progress& progress);

}  // namespace netloupe
