#include "core/deployment/macs_formula.h"

#include <algorithm>

#include "core/analysis/shapes/extent.h"

namespace netloupe {
namespace {

using shapes::Extent;

/// One extent holds only a few terms, and a network that halves its picture has a few for each size.
bool addToSomeSum(std::vector<Extent>& sums, const Extent& term) {
    constexpr std::size_t mostSums = 8;
    for (Extent& sum : sums) {
        if (const Extent grown = sum + term; grown.isKnown()) {
            sum = grown;
            return true;
        }
    }
    sums.push_back(term);
    return sums.size() <= mostSums;
}

}  // namespace

std::optional<std::string> macsFormula(const Shapes& shapes, GraphId graph) {
    std::vector<Extent> sums{0};
    for (const shapes::Work& work : shapes.work.at(indexOf(graph))) {
        const bool isKnown = work.macs <= INT64_MAX && (work.withoutMacs == 0 || work.namedMacs);
        if (!isKnown || !addToSomeSum(sums, static_cast<std::int64_t>(work.macs)) ||
            (work.withoutMacs > 0 && !addToSomeSum(sums, *work.namedMacs))) {
            return std::nullopt;
        }
    }
    std::string formula;
    for (const Extent& sum : sums) {
        const std::string text = sum.number() ? std::to_string(*sum.number()) : sum.dimension().symbol;
        formula += (formula.empty() || text.starts_with('-') ? "" : "+") + text;
    }
    // A longer one is made of sizes that could not be worked out, and tells nobody anything.
    constexpr std::size_t longest = 1000;
    return formula.size() <= longest ? std::optional(formula) : std::nullopt;
}

}  // namespace netloupe
