#include "core/pages/change_rows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/diff/comparison.h"

namespace netloupe {

Listing::Row changeRow(const Comparison& comparison, std::size_t change) {
    const Change& found = comparison.changes[change];
    const auto [name, type] = comparison.titleOf(found);
    return {{{std::string(found.verb())}, {name}, {type}, {fmt::format("{}", fmt::join(found.details, "; "))}},
            found.places};
}

Listing::Row changedWeightRow(const Comparison& comparison, std::size_t weight) {
    const WeightChange& found = comparison.weights[weight];
    return {{{found.names[1]},
             {found.storageText()},
             figureCell(found.largest, 4),
             figureCell(found.rootMeanSquare, 4),
             figureCell(found.cosine, 7),
             {found.remark()}},
            {found.places[0], found.places[1]}};
}

}  // namespace netloupe
