#pragma once

#include "app/window/document/change_watcher.h"
#include "app/window/document/open_request.h"
#include "core/analysis/findings.h"

namespace netloupe {

struct ModelReading {
    /// Null if the file could not be read, and then `problem` says why.
    FindingsPtr findings;
    std::string problem;
    /// It could be read in part, and was refused.
    bool isUnfinished = false;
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

/// What a reading that is not the first goes by.
struct EarlierVersion {
    /// A version that looks half written beside this one is refused. Null to take whatever can be read.
    ModelPtr model;
    std::vector<std::string> watchedPaths;
    /// Those for inputs that the model no longer has are no error.
    InputSizes sizes;
};

/// Throws Cancelled.
ModelReading readLaterVersion(const OpenRequest& request, const EarlierVersion& earlier, const Progress& progress);

}  // namespace netloupe
