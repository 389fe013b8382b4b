#pragma once

#include "core/analysis/recording.h"
#include "core/deployment/node_data.h"
#include "core/deployment/support.h"

namespace netloupe {

/// What the user's own files say about a model. Each is null unless one has been loaded.
struct Attachments {
    RecordingPtr recording;
    NodeDataPtr nodeData;
    SupportPtr support;

    bool operator==(const Attachments&) const = default;
};

}  // namespace netloupe
