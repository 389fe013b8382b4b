#pragma once

#include "core/model/progress.h"
#include "formats/building/graph_draft.h"
#include "formats/openvino/tensors.h"

namespace netloupe::openvino {

/// Fills a graph from an element that has layers and edges.
void readGraph(Model& model, GraphDraft& draft, const pugi::xml_node& net, Constants& constants,
               const Progress& progress);

/// All that an element says, as a record.
Attributes recordOf(const pugi::xml_node& element, int depth = 0);

}  // namespace netloupe::openvino
