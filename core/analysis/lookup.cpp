#include "core/analysis/lookup.h"

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

std::optional<std::size_t> chosenIndex(std::string_view choice, std::size_t count, std::string_view noun) {
    const std::optional<std::size_t> index = indexIn(choice);
    if (index >= count) {
        throw Error(fmt::format("there is no {} {} among {}", noun, choice, counted(count, noun)));
    }
    return index;
}

template <class Describe>
Place onlyMatch(const std::vector<Place>& matches, std::string_view noun, std::string_view choice, Describe describe) {
    if (matches.empty()) {
        throw Error(fmt::format("no {} is named '{}'", noun, choice));
    }
    if (matches.size() > 1) {
        constexpr std::size_t listed = 20;
        std::string candidates;
        for (std::size_t i = 0; i < std::min(matches.size(), listed); ++i) {
            candidates += (i == 0 ? "" : ", ") + describe(matches[i]);
        }
        throw Error(fmt::format("{} are named '{}'; choose one of {}{}", counted(matches.size(), noun), choice,
                                candidates, matches.size() > listed ? ", …" : ""));
    }
    return matches[0];
}

template <class Id, class Item>
Place lookUpItem(const Model& model, std::optional<GraphId> chosen, std::string_view choice,
                 std::vector<Item> Graph::*items, std::string_view noun) {
    const GraphId first = chosen.value_or(mainGraph);
    if (const auto index = chosenIndex(choice, (model[first].*items).size(), noun)) {
        return Place::of(first, idAt<Id>(*index));
    }
    std::vector<Place> matches;
    const auto search = [&](GraphId graph) {
        const std::vector<Item>& list = model[graph].*items;
        for (std::size_t i = 0; i < list.size(); ++i) {
            if (list[i].name == choice) {
                matches.push_back(Place::of(graph, idAt<Id>(i)));
            }
        }
    };
    search(first);
    if (matches.empty() && !chosen) {
        for (std::size_t graph = 1; graph < model.graphs.size(); ++graph) {
            search(idAt<GraphId>(graph));
        }
        // A captured value is only another name for its definition, which is among the matches.
        std::erase_if(matches,
                      [&](const Place& p) { return p.value != noValue && model[p.graph][p.value].details->outer; });
    }
    return onlyMatch(matches, noun, choice, [&](const Place& place) {
        const std::string item =
            place.node != noNode ? fmt::format("@{} ({})", indexOf(place.node), model[place.graph][place.node].op->type)
                                 : fmt::format("@{}", indexOf(place.value));
        return place.graph == first ? item : fmt::format("{} with --graph @{}", item, indexOf(place.graph));
    });
}

}  // namespace

std::optional<std::size_t> indexIn(std::string_view choice) {
    return choice.starts_with('@') ? parseNumber<std::size_t>(choice.substr(1)) : std::nullopt;
}

GraphId lookUpGraph(const Model& model, std::string_view choice) {
    if (const auto index = chosenIndex(choice, model.graphs.size(), "graph")) {
        return idAt<GraphId>(*index);
    }
    std::vector<Place> matches;
    for (std::size_t i = 0; i < model.graphs.size(); ++i) {
        if (model.graphs[i].name == choice) {
            matches.push_back({idAt<GraphId>(i)});
        }
    }
    return onlyMatch(matches, "graph", choice, [](const Place& p) { return fmt::format("@{}", indexOf(p.graph)); })
        .graph;
}

Place lookUpNode(const Model& model, std::optional<GraphId> graph, std::string_view choice) {
    return lookUpItem<NodeId>(model, graph, choice, &Graph::nodes, "node");
}

Place lookUpValue(const Model& model, std::optional<GraphId> graph, std::string_view choice) {
    return lookUpItem<ValueId>(model, graph, choice, &Graph::values, "value");
}

}  // namespace netloupe
