#pragma once

#include <span>

#include "core/analysis/findings.h"
#include "core/analysis/weight_list.h"
#include "core/diagram/scene.h"

namespace netloupe {

// The single lines of plain text that stand in bars and above tables.

/// Its format, and how many nodes or tensors the graph has.
std::string sceneCaption(const Scene& scene);
/// What to tell the user if Graphviz did not lay out all of a scene; otherwise empty.
std::string fallbackNotice(const Scene& scene);

/// In the list of all graphs.
std::string graphCaption(const Model& model, GraphId id);
/// In the path from the main graph. Exporters give branches long names that say nothing, so a branch is called after
/// the attribute that holds it.
std::string breadcrumbOf(const Model& model, GraphId id);

/// The totals of a graph, separated by " · ". The findings must be complete.
std::string costsCaption(const Findings& findings, GraphId id);
/// `shown` of them pass the filter. What a scan has found is added once `isScanned`.
std::string weightsCaption(std::span<const WeightEntry> weights, std::size_t shown, bool isScanned);
std::string tensorCaption(std::string_view name, const Tensor& tensor);

}  // namespace netloupe
