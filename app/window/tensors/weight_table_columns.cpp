#include "app/window/tensors/weight_table_columns.h"

#include "app/render/qt_types.h"
#include "core/pages/weight_columns.h"

namespace netloupe {
namespace {

int widthOfColumn(WeightColumn column) {
    switch (column) {
        case WeightColumn::Name: return 280;
        case WeightColumn::Dimensions: return 120;
        default: return 90;
    }
}

std::string tooltipIn(const WeightEntry& weight, WeightColumn column) {
    return column == WeightColumn::Flags && !weight.problem.empty() ? weight.problem : exactTextIn(weight, column);
}

}  // namespace

std::vector<SortedTable::Column> weightTableColumns(const std::vector<WeightEntry>& weights) {
    std::vector<SortedTable::Column> columns;
    for (std::size_t index = 0; index < weightColumnNames.size(); ++index) {
        const auto column = idAt<WeightColumn>(index);
        SortedTable::Column shown{
            .title = toQt(weightColumnNames[index]),
            .width = widthOfColumn(column),
            .text = [&weights, column](std::size_t row) { return roundedTextIn(weights[row], column); },
            .tooltip = [&weights, column](std::size_t row) { return tooltipIn(weights[row], column); },
            .alignsLeft = !isNumeric(column)};
        if (column == WeightColumn::Dtype) {
            // An encoding is far longer than a plain type.
            shown.maxWidth = 220;
        } else if (column != WeightColumn::Name) {
            shown.number = [&weights, column](std::size_t row) { return numberIn(weights[row], column); };
        }
        columns.push_back(std::move(shown));
    }
    return columns;
}

}  // namespace netloupe
