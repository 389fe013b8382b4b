#pragma once

#include "core/model/graph.h"
#include "core/model/progress.h"
#include "core/model/source.h"

namespace netloupe::mnn_trt_plugin {

/// Adds a node for each plugin record anywhere in the file.
void findRecords(Graph& graph, const ByteRange& file, const Progress& progress);

/// Adds a node for bytes that are a plugin's own data and nothing else. Throws FormatError for any others.
void addBarePlugin(Graph& graph, const ByteRange& bytes);

}  // namespace netloupe::mnn_trt_plugin
