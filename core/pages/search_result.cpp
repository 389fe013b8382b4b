#include "core/pages/search_result.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

std::string whatIsAt(const Graph& graph, const Shapes& shapes, const Place& place) {
    if (place.node != noNode) {
        return std::string(graph[place.node].shownType());
    }
    const Value& value = graph[place.value];
    return (value.tensor ? "weight " : "value ") + typeText(shapes.typeOf(value));
}

std::string wayTo(const Model& model, const Place& place) {
    std::vector<std::string> steps;
    if (model.graphs.size() > 1) {
        for (const GraphId graph : model.pathTo(place.graph)) {
            steps.push_back(shortened(graphTitle(model, graph), 40));
        }
    }
    if (place.node != noNode && !model[place.graph][place.node].scope->empty()) {
        steps.emplace_back(*model[place.graph][place.node].scope);
    }
    return fmt::format("{}", fmt::join(steps, " › "));
}

}  // namespace

SearchResultText searchResultText(const Model& model, const Shapes& shapes, const SearchHit& hit) {
    const Graph& graph = model[hit.graph];
    std::string detail = shortened(hit.alias != nullptr ? hit.alias->type : whatIsAt(graph, shapes, hit), 80);
    if (const std::string way = wayTo(model, hit); !way.empty()) {
        detail += " · " + shortened(way, 300);
    }
    return {shortened(hit.alias != nullptr ? hit.alias->name : placeTitle(graph, hit), 200), detail};
}

}  // namespace netloupe
