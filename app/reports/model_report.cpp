#include "app/reports/model_report.h"

#include <algorithm>
#include <tuple>

#include "core/deployment/float_islands.h"

namespace netloupe {

std::optional<DescribedLayers> ModelReport::quantizedLayers() const {
    const GraphId id = graph.value_or(comparedGraph(*findings->model));
    if ((*findings->model)[id].nodes.empty() || !mayComputeOnCodes((*findings->model)[id])) {
        return std::nullopt;
    }
    DescribedLayers described(findings, id, {});
    return computesOnCodes(described) ? std::optional(std::move(described)) : std::nullopt;
}

std::vector<CostRow> ModelReport::costTable() const {
    if (!costLevel) {
        return {};
    }
    std::vector<CostRow> rows =
        costRows(*findings->model, graph.value_or(mainGraph), findings->costs, *costLevel, detail);
    std::ranges::stable_sort(rows, std::greater(), [](const CostRow& row) {
        return std::tuple(row.cost.microseconds, row.cost.macs, row.cost.parameters, row.cost.activationBytes);
    });
    return rows;
}

}  // namespace netloupe
