#pragma once

#include <map>

#include "core/model/model.h"
#include "core/model/progress.h"
#include "formats/containers/model_folder.h"

namespace netloupe::tensorflow {

struct Checkpoint {
    /// By key.
    std::map<std::string, TensorPtr> tensors;
    /// By the number of a saved object: the key of its value, or nothing. Only TensorFlow 2 has objects.
    std::vector<std::string> keyOfObject;
};

/// `prefix` is the path of the index within the folder, without ".index". Throws Error.
Checkpoint readCheckpoint(const ByteRange& index, const ModelFolder& folder, const std::string& prefix,
                          const Progress& progress);
/// The names of its data files.
std::vector<std::string> shardsOf(const ByteRange& index, const std::string& prefix);

}  // namespace netloupe::tensorflow
