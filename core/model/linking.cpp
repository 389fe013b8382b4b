#include "core/model/linking.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/model/ordering.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

void checkRanks(const Graph& graph) {
    for (const Value& value : graph.values) {
        if (value.type->shape && value.type->shape->size() > mostAxes) {
            throw Error(fmt::format("the value '{}' has {}, and the limit is {}", shortened(value.name, 120),
                                    counted(value.type->shape->size(), "dimension"), mostAxes));
        }
    }
}

void recordUses(Graph& graph) {
    graph.isInOrder = true;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const auto id = idAt<NodeId>(index);
        graph[id].forEachInput([&](ValueId input) {
            IdList<NodeId>& consumers = graph[input].consumers;
            if (consumers.empty() || consumers.back() != id) {
                consumers.push_back(id);
            }
        });
        for (const ValueId output : graph[id].outputs) {
            if (output != noValue) {
                graph[output].producer = id;
                graph.isInOrder = graph.isInOrder && graph[output].consumers.empty();
            }
        }
    }
}

std::vector<ValueId> undefinedValues(const Graph& graph) {
    const std::vector<bool> isInput = graph.marksFor(graph.inputs);
    const std::vector<bool> isOutput = graph.marksFor(graph.outputs);
    std::vector<ValueId> undefined;
    for (std::size_t index = 0; index < graph.values.size(); ++index) {
        const Value& value = graph.values[index];
        const bool isNeeded = !isInput[index] && (isOutput[index] || !value.consumers.empty());
        if (isNeeded && value.producer == noNode && !value.tensor && !value.details->outer && !value.details->isState) {
            undefined.push_back(idAt<ValueId>(index));
        }
    }
    return undefined;
}

}  // namespace

void linkModel(Model& model) {
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        const auto id = idAt<GraphId>(index);
        Graph& graph = model[id];
        checkRanks(graph);
        recordUses(graph);
        if (const NodeId node = graph.isInOrder ? noNode : nodeOnCycle(graph); node != noNode && !graph.mayHaveCycles) {
            model.warnings.push_back({"cycle",
                                      fmt::format("the graph has a cycle through node @{} ({})", indexOf(node),
                                                  shortened(graph[node].op->type, 60)),
                                      Place::of(id, node)});
        }
        if (const std::vector<ValueId> undefined = undefinedValues(graph); !undefined.empty()) {
            const std::string others =
                undefined.size() > 1 ? fmt::format(", or {}", counted(undefined.size() - 1, "other value")) : "";
            model.warnings.push_back(
                {"undefined-value",
                 fmt::format("nothing defines the value '{}'{}", shortened(graph[undefined[0]].name, 120), others),
                 Place::of(id, undefined[0])});
        }
    }
}

}  // namespace netloupe
