#include "app/reports/model_report.h"

#include <algorithm>
#include <tuple>

namespace netloupe {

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
