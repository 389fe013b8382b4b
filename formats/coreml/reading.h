#pragma once

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/containers/model_folder.h"

namespace netloupe::coreml {

/// What the readers of one file share.
struct Reading {
    Model& model;
    ModelFolder folder;
    const Progress& progress;
};

}  // namespace netloupe::coreml
