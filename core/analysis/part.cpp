#include "core/analysis/part.h"

#include <algorithm>

#include "core/analysis/lookup.h"
#include "core/analysis/node_classes.h"
#include "core/model/errors.h"
#include "core/model/ordering.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

/// Walks back from the outputs. `isGiven` tells where the part ends.
Part gatherPart(const Model& model, GraphId id, const std::vector<ValueId>& outputs,
                const std::function<bool(ValueId)>& isGiven) {
    const Graph& graph = model[id];
    Part part{.graph = id};
    std::vector<bool> isNeeded(graph.values.size());
    const auto addOnce = [&](std::vector<ValueId>& list, ValueId value) {
        if (!isNeeded[indexOf(value)]) {
            isNeeded[indexOf(value)] = true;
            list.push_back(value);
        }
    };
    for (const ValueId output : outputs) {
        addOnce(part.outputs, output);
    }
    std::vector<bool> isTaken(graph.nodes.size());
    for (std::vector<ValueId> pending = part.outputs; !pending.empty();) {
        const ValueId value = pending.back();
        pending.pop_back();
        const NodeId producer = graph[value].producer;
        if (isGiven(value) || producer == noNode) {
            const bool isStored = !isGiven(value) && model.definitionOf(graph[value]).tensor;
            std::vector<ValueId>& sources = isStored ? part.constants : part.inputs;
            sources.push_back(value);
        } else if (!isTaken[indexOf(producer)]) {
            isTaken[indexOf(producer)] = true;
            graph[producer].forEachInput([&](ValueId input) { addOnce(pending, input); });
        }
    }
    std::ranges::sort(part.inputs);
    std::ranges::sort(part.constants);
    std::ranges::copy_if(topologicalOrder(graph), std::back_inserter(part.nodes),
                         [&](NodeId node) { return isTaken[indexOf(node)]; });
    return part;
}

/// The results of chosen nodes that others use or that are outputs, and the first results that nothing uses.
std::vector<ValueId> resultsLeaving(const Graph& graph, const std::vector<bool>& chosen) {
    const auto isChosen = [&](NodeId node) { return chosen[indexOf(node)]; };
    const std::vector<bool> isOutput = graph.marksFor(graph.outputs);
    std::vector<ValueId> results;
    for (std::size_t index = 0; index < graph.values.size(); ++index) {
        const Value& value = graph.values[index];
        if (value.producer == noNode || !isChosen(value.producer)) {
            continue;
        }
        const bool isUsedOutside = !std::ranges::all_of(value.consumers, isChosen);
        const bool isDeadEnd = value.consumers.empty() && graph[value.producer].firstOutput() == idAt<ValueId>(index);
        if (isOutput[index] || isUsedOutside || isDeadEnd) {
            results.push_back(idAt<ValueId>(index));
        }
    }
    return results;
}

}  // namespace

Part partBetween(const Model& model, GraphId graph, const std::vector<ValueId>& from, const std::vector<ValueId>& to) {
    const auto placeInFrom = [&](ValueId value) { return std::ranges::find(from, value) - from.begin(); };
    Part part = gatherPart(model, graph, to.empty() ? model[graph].outputs : to,
                           [&](ValueId value) { return placeInFrom(value) < std::ssize(from); });
    for (const ValueId start : from) {
        if (std::ranges::find(part.inputs, start) == part.inputs.end()) {
            throw Error("none of the outputs depends on '" + shortened(valueTitle(model[graph], start), 80) + "'");
        }
    }
    if (part.nodes.empty()) {
        throw Error("no node lies between those values");
    }
    std::ranges::stable_sort(part.inputs, {}, placeInFrom);
    return part;
}

void renameInPart(Part& part, const Graph& graph, std::string_view change) {
    const std::size_t equals = change.rfind('=');
    if (equals == std::string_view::npos || equals == 0 || equals + 1 == change.size()) {
        throw Error("a new name is given as OLD=NEW, not as '" + shortened(change, 80) + "'");
    }
    const std::string_view old = change.substr(0, equals);
    for (const std::vector<ValueId>* ends : {&part.inputs, &part.outputs}) {
        for (const ValueId end : *ends) {
            if (graph[end].name == old || indexIn(old) == indexOf(end)) {
                part.newNames[end] = change.substr(equals + 1);
                return;
            }
        }
    }
    throw Error("'" + shortened(old, 80) + "' is no input or output of the part, so it cannot be renamed");
}

Part partOf(const Model& model, GraphId id, const std::vector<bool>& chosen) {
    const Graph& graph = model[id];
    const std::vector<NodeClass> classes = classifyNodes(model, graph, topologicalOrder(graph));
    const auto isConstant = [&](NodeId node) {
        return classes[indexOf(node)] == NodeClass::Stored || classes[indexOf(node)] == NodeClass::Constant;
    };
    const auto isChosen = [&](NodeId node) { return chosen[indexOf(node)]; };
    std::vector<ValueId> outputs = resultsLeaving(graph, chosen);
    const auto isOfConstant = [&](ValueId output) { return isConstant(graph[output].producer); };
    if (!std::ranges::all_of(outputs, isOfConstant)) {
        std::erase_if(outputs, isOfConstant);
    }
    if (outputs.empty()) {
        throw Error("the chosen nodes have no result");
    }
    return gatherPart(model, id, outputs, [&](ValueId value) {
        const NodeId producer = graph[value].producer;
        return producer != noNode && !isChosen(producer) && !isConstant(producer);
    });
}

}  // namespace netloupe
