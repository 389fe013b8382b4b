#include "formats/onnx/renaming.h"

#include <algorithm>
#include <set>

#include "core/model/errors.h"
#include "core/text/display_text.h"
#include "formats/onnx/onnx_wire.pb.h"

namespace netloupe::onnx {
namespace {

using NewNames = std::map<std::string, std::string>;

std::set<std::string> namesDefinedIn(const wire::GraphRecord& graph) {
    std::set<std::string> names;
    std::ranges::for_each(graph.input(), [&](const auto& input) { names.insert(input.name()); });
    std::ranges::for_each(graph.initializer(), [&](const auto& stored) { names.insert(stored.name()); });
    std::ranges::for_each(graph.sparse_initializer(),
                          [&](const auto& stored) { names.insert(stored.values().name()); });
    std::ranges::for_each(graph.node(),
                          [&](const auto& node) { names.insert(node.output().begin(), node.output().end()); });
    return names;
}

void refuseClashes(std::set<std::string> names, const NewNames& newNames) {
    std::ranges::for_each(newNames, [&](const auto& change) { names.erase(change.first); });
    for (const auto& change : newNames) {
        if (!names.insert(change.second).second) {
            throw Error("another value of the part is called '" + shortened(change.second, 80) + "'");
        }
    }
}

void applyNewNames(wire::GraphRecord& graph, const NewNames& newNames);

/// A name that the subgraph defines itself means another value.
void renameWithin(wire::GraphRecord& subgraph, NewNames newNames) {
    const std::set<std::string> own = namesDefinedIn(subgraph);
    std::erase_if(newNames, [&](const auto& change) { return own.contains(change.first); });
    refuseClashes(own, newNames);
    applyNewNames(subgraph, newNames);
}

void applyNewNames(wire::GraphRecord& graph, const NewNames& newNames) {
    const auto change = [&](std::string& name) { name = newNames.contains(name) ? newNames.at(name) : name; };
    for (auto* infos : {graph.mutable_input(), graph.mutable_output(), graph.mutable_value_info()}) {
        std::ranges::for_each(*infos, [&](wire::ValueInfo& info) { change(*info.mutable_name()); });
    }
    std::ranges::for_each(*graph.mutable_initializer(), [&](auto& stored) { change(*stored.mutable_name()); });
    std::ranges::for_each(*graph.mutable_quantization_annotation(),
                          [&](auto& note) { change(*note.mutable_tensor_name()); });
    for (wire::NodeRecord& node : *graph.mutable_node()) {
        std::ranges::for_each(*node.mutable_input(), change);
        std::ranges::for_each(*node.mutable_output(), change);
        for (wire::NodePlacement& placement : *node.mutable_device_configurations()) {
            std::ranges::for_each(*placement.mutable_sharding_spec(),
                                  [&](auto& shard) { change(*shard.mutable_tensor_name()); });
        }
        for (wire::AttributeRecord& attribute : *node.mutable_attribute()) {
            if (attribute.has_g()) {
                renameWithin(*attribute.mutable_g(), newNames);
            }
            std::ranges::for_each(*attribute.mutable_graphs(),
                                  [&](auto& subgraph) { renameWithin(subgraph, newNames); });
        }
    }
}

}  // namespace

void renameValues(wire::GraphRecord& graph, const NewNames& newNames) {
    if (!newNames.empty()) {
        refuseClashes(namesDefinedIn(graph), newNames);
        applyNewNames(graph, newNames);
    }
}

}  // namespace netloupe::onnx
