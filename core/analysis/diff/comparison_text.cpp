#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/diff/comparison.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {

std::size_t Comparison::uncomparedWeights() const {
    return std::ranges::count_if(weights, &WeightChange::isUncompared);
}

std::string Comparison::summary() const {
    std::vector<std::string> parts;
    for (const std::string_view verb : {"added", "removed", "changed"}) {
        if (const auto count = std::ranges::count(changes, verb, &Change::verb); count > 0) {
            parts.push_back(fmt::format("{} {}", groupedDigits(count), verb));
        }
    }
    const char* nothingFound = isComplete() ? "no differences" : "incomplete: what could be read is equal";
    std::string text = parts.empty() ? nothingFound : fmt::format("{}", fmt::join(parts, ", "));

    const std::size_t uncompared = uncomparedWeights();
    const std::string matched = counted(weights.size() + equalWeights, "matched weight");
    if (weights.size() > uncompared) {
        text += fmt::format("; {} of {} differ", groupedDigits(weights.size() - uncompared), matched);
    }
    if (uncompared > 0) {
        text += fmt::format("; {} of {} could not be compared", groupedDigits(uncompared), matched);
    } else if (!gaps.empty()) {
        text += "; some of the models' content could not be read";
    }
    const auto gainsNonFinite = [](const WeightChange& weight) { return weight.newNans + weight.newInfinities > 0; };
    if (const auto spoiled = std::ranges::count_if(weights, gainsNonFinite); spoiled > 0) {
        text += "; new NaN or infinity in " + counted(spoiled, "weight");
    }
    return text;
}

std::vector<std::string> Comparison::notes() const {
    std::vector<std::string> lines;
    if (renamedNodes + renamedValues > 0) {
        lines.push_back(
            fmt::format("{} and {} renamed", counted(renamedNodes, "node"), counted(renamedValues, "value")));
    }
    if (isReordered) {
        lines.emplace_back("the nodes are stored in another order");
    }
    lines.insert(lines.end(), metadata.begin(), metadata.end());
    return lines;
}

std::pair<std::string, std::string> Comparison::titleOf(const Change& change) const {
    const Place& place = change.place();
    const Graph& graph = (*models[change.side()])[place.graph];
    if (place.node != noNode) {
        return {nodeTitle(graph, place.node), graph[place.node].shownType()};
    }
    const bool isInput = std::ranges::find(graph.inputs, place.value) != graph.inputs.end();
    if (isInput) {
        return {valueTitle(graph, place.value), "input"};
    }
    return {valueTitle(graph, place.value), graph[place.value].tensor ? "tensor" : "output"};
}

}  // namespace netloupe
