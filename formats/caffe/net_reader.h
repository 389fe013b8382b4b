#pragma once

#include "formats/caffe/net_records.h"

namespace netloupe::caffe {

/// A layer without blobs takes those of the layer of its name in `trained`.
void readNet(Model& model, const NetRecord& net, const NetRecord& trained);

}  // namespace netloupe::caffe
