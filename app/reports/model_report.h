#pragma once

#include <optional>
#include <ostream>

#include "core/analysis/findings.h"
#include "core/groups/cost_rows.h"
#include "core/layers/described_layers.h"
#include "core/layers/detail.h"
#include "core/pages/attachments.h"

namespace netloupe {

/// What `info` says about a model.
struct ModelReport {
    FindingsPtr findings;
    /// Otherwise it is about the model as a whole.
    std::optional<GraphId> graph;
    /// Adds a table of costs.
    std::optional<CostLevel> costLevel;
    Detail detail = Detail::Operators;
    Attachments attachments;
    /// Adds what is alive at the peak of memory to the text.
    bool listsMemory = false;

    /// The rows of that table, the dearest first.
    std::vector<CostRow> costTable() const;
    /// Nothing unless the graph computes on codes.
    std::optional<DescribedLayers> quantizedLayers() const;
};

void writeModelText(std::ostream& out, const ModelReport& report);
/// docs/command-line.md describes it.
void writeModelJson(std::ostream& out, const ModelReport& report);

}  // namespace netloupe
