#pragma once

#include "formats/building/graph_draft.h"
#include "formats/caffe/net_records.h"

namespace netloupe::caffe {

/// The oldest layers have most of their fields one record deeper.
Attributes ownFieldsOf(const LayerRecord& layer);

/// Gives a node, whose inputs and outputs are set, the layer's type, settings and weights.
void describeLayer(Node& node, const Attributes& fields, std::vector<Tensor> blobs, GraphDraft& draft);

}  // namespace netloupe::caffe
