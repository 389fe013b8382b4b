#pragma once

#include "core/pages/attachments.h"

namespace netloupe {

// Each throws Cancelled, or an Error that starts with the file's name.

RecordingPtr loadRecording(const std::string& path, const ModelPtr& model, const Progress& progress = {});
NodeDataPtr loadNodeData(const std::string& path, const ModelPtr& model, const Progress& progress = {});
SupportPtr loadSupport(const std::string& path, const ModelPtr& model, const Progress& progress = {});

}  // namespace netloupe
