#include "formats/keras/model_reader.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/model/errors.h"
#include "core/model/meaning.h"
#include "core/text/display_text.h"
#include "formats/building/data_problems.h"
#include "formats/building/graph_draft.h"
#include "formats/building/scope_path.h"
#include "formats/keras/layer_calls.h"
#include "formats/keras/layer_nodes.h"

namespace netloupe::keras {
namespace {

/// Keras 3 says "kernel" where Keras 2 said "depthwise_kernel".
std::ptrdiff_t positionOfPort(const OperatorInfo& info, const std::string& name) {
    const auto isNamed = [&](const PortInfo& port) { return port.name == name || port.name == "depthwise_" + name; };
    return std::ranges::find_if(info.inputs, isNamed) - info.inputs.begin();
}

/// The oldest sequential models have the list itself as their configuration.
const JsonValue& layersOf(const JsonValue& record) {
    const JsonValue& config = memberOf(record, "config");
    return config.is_array() ? config : memberOf(config, "layers");
}

class ModelReader {
public:
    ModelReader(Model& model, const JsonValue& record, LayerPath path, WeightPool& weights, const Progress& progress)
        : model_(model),
          record_(record),
          path_(std::move(path)),
          weights_(weights),
          progress_(progress),
          draft_(model, nodeOfLayer(record).name, path_.names.empty() ? GraphKind::Entry : GraphKind::Function) {}

    GraphId read() && {
        constexpr std::size_t deepestModel = 32;
        if (path_.names.size() > deepestModel) {
            throw FormatError("its models are nested more than " + std::to_string(deepestModel) + " deep");
        }
        if (memberOf(record_, "config").contains("output_layers")) {
            readFunctional();
        } else {
            readSequential();
        }
        return draft_.finish();
    }

private:
    /// What all calls of a layer have in common.
    struct Layer {
        Node node;
        std::vector<std::pair<std::string, ValueId>> weights;
    };

    Layer readLayer(const JsonValue& record) {
        progress_.throwIfCancelled();
        Layer layer{nodeOfLayer(record)};
        const std::string kind = snakeCase(layer.node.op->type);
        const int earlier = classCounts_[kind]++;
        LayerPath path = path_;
        path.names.push_back(layer.node.name);
        path.key += earlier > 0 ? fmt::format("layers/{}_{}/", kind, earlier) : fmt::format("layers/{}/", kind);
        if (layersOf(record).is_array()) {
            layer.node.attributes.clear();
            layer.node.op.edit().category = Category::Layer;
            layer.node.details.edit().calls = ModelReader(model_, record, path, weights_, progress_).read();
            return layer;
        }
        for (LayerWeight& weight : weights_.take(path, record)) {
            layer.weights.emplace_back(weight.port, draft_.graph.add(std::move(weight.value)));
        }
        // Weights of one name share a port, as those of the two directions of a recurrent layer do.
        const OperatorInfo* info = layer.node.op->info;
        std::ranges::stable_sort(layer.weights, {}, [&](const auto& weight) {
            return info != nullptr ? positionOfPort(*info, weight.first) : 0;
        });
        return layer;
    }

    void addNode(Node node, const Layer& layer) {
        for (const auto& [port, value] : layer.weights) {
            addNamedInput(node, port, value);
        }
        node.scope = scopeFromName(node.name);
        draft_.builder.add(std::move(node));
    }

    void addInput(Node node, const JsonValue& record, ValueId value) {
        draft_.builder.setType(value, inputTypeOf(record));
        node.outputs.push_back(value);
        draft_.builder.add(std::move(node));
    }

    void readSequential() {
        Graph& graph = draft_.graph;
        ValueId last = noValue;
        for (const JsonValue& record : layersOf(record_)) {
            const Layer layer = readLayer(record);
            Node node = layer.node;
            const ValueId result = draft_.define(node.name);
            if (kindOf(node) == OperatorKind::Input) {
                graph.inputs.push_back(result);
                addInput(std::move(node), record, result);
            } else {
                if (last == noValue) {
                    ValueType type = inputTypeOf(record);
                    type.shape = type.shape ? type.shape
                                            : batchShapeIn(memberOf(memberOf(record_, "config"), "build_input_shape"));
                    graph.inputs.push_back(last = draft_.define(node.name + "_input", std::move(type)));
                }
                addNamedInput(node, "input", last);
                node.outputs.push_back(result);
                addNode(std::move(node), layer);
            }
            last = result;
        }
        graph.outputs.assign(last != noValue ? 1 : 0, last);
    }

    /// A nested model counts its own making as its first call, which the file leaves out.
    std::int64_t firstCallOf(const std::string& layer) const {
        const auto used = lastCallUsed_.find(layer);
        const auto calls = calls_.find(layer);
        return used != lastCallUsed_.end() && calls != calls_.end() && !calls->second.empty() &&
                       used->second == std::ssize(calls->second)
                   ? 1
                   : 0;
    }

    ValueId valueOf(const TensorName& name) {
        const auto [entry, isNew] = values_.try_emplace({name.layer, name.call, name.result});
        if (isNew) {
            const std::int64_t call = name.call - std::min(name.call, firstCallOf(name.layer));
            entry->second =
                draft_.graph.add(Value{.name = name.layer + (call > 0 ? fmt::format(" ({})", call + 1) : "") +
                                               (name.result > 0 ? fmt::format(":{}", name.result) : "")});
        }
        if (name.type.isKnown()) {
            draft_.builder.setType(entry->second, name.type);
        }
        return entry->second;
    }

    void noteUses(const LayerCall& call) {
        constexpr std::int64_t mostResults = 4096;
        for (const auto& entry : call.tensors) {
            const TensorName& name = entry.second;
            if (name.result < 0 || name.result >= mostResults) {
                throw FormatError("a layer has more than " + counted(mostResults, "result"));
            }
            lastCallUsed_[name.layer] = std::max(lastCallUsed_[name.layer], name.call);
            std::int64_t& count = resultCounts_[{name.layer, name.call}];
            count = std::max(count, name.result + 1);
        }
    }

    /// A layer that is called several times is a node for each call, with the same weights.
    void addCalls(const Layer& layer, const std::vector<LayerCall>& calls) {
        std::int64_t number = firstCallOf(layer.node.name);
        for (const LayerCall& call : calls) {
            progress_.throwIfCancelled();
            Node node = layer.node;
            for (const auto& [keyword, tensor] : call.tensors) {
                addNamedInput(node, keyword.empty() ? "input" : keyword, valueOf(tensor));
            }
            std::ranges::copy(call.others, std::back_inserter(node.attributes));
            const std::int64_t inner = node.details->calls ? std::ssize(model_[*node.details->calls].outputs) : 1;
            for (std::int64_t result = 0; result < std::max(resultCounts_[{node.name, number}], inner); ++result) {
                node.outputs.push_back(valueOf({node.name, number, result}));
            }
            node.name = node.outputs.empty() ? node.name : draft_.graph[node.outputs[0]].name;
            addNode(std::move(node), layer);
            ++number;
        }
    }

    void readFunctional() {
        const JsonValue& config = record_.at("config");
        for (const JsonValue& record : layersOf(record_)) {
            const auto [calls, isNew] = calls_.try_emplace(nodeOfLayer(record).name);
            if (!isNew) {
                throw FormatError("two of its layers are called '" + shortened(calls->first, 80) + "'");
            }
            for (const JsonValue& call : memberOf(record, "inbound_nodes")) {
                noteUses(calls->second.emplace_back(readLayerCall(call)));
            }
        }
        const LayerCall outputs = readLayerCall(config.at("output_layers"));
        noteUses(outputs);
        for (const JsonValue& record : layersOf(record_)) {
            const Layer layer = readLayer(record);
            if (kindOf(layer.node) == OperatorKind::Input) {
                addInput(layer.node, record, valueOf({layer.node.name}));
            } else {
                addCalls(layer, calls_[layer.node.name]);
            }
        }
        for (const auto& input : readLayerCall(memberOf(config, "input_layers")).tensors) {
            draft_.graph.inputs.push_back(valueOf(input.second));
        }
        for (const auto& output : outputs.tensors) {
            draft_.graph.outputs.push_back(valueOf(output.second));
        }
    }

    Model& model_;
    const JsonValue& record_;
    LayerPath path_;
    WeightPool& weights_;
    const Progress& progress_;
    GraphDraft draft_;
    std::map<std::string, int> classCounts_;
    /// These two are by layer.
    std::map<std::string, std::vector<LayerCall>> calls_;
    std::map<std::string, std::int64_t> lastCallUsed_;
    std::map<std::pair<std::string, std::int64_t>, std::int64_t> resultCounts_;
    std::map<std::tuple<std::string, std::int64_t, std::int64_t>, ValueId> values_;
};

}  // namespace

void readModel(Model& model, const JsonValue& record, WeightPool& weights, const Progress& progress) {
    if (layersOf(record).is_array()) {
        ModelReader(model, record, {}, weights, progress).read();
    } else {
        model.graphs.emplace_back();
        model.properties.push_back({"configuration", readOption(record)});
        model.warnings.push_back(
            {"no-graph", "the model is a Python class of its own, so the file has its weights and no graph", {}});
    }
    for (Value& weight : weights.takeRest()) {
        model[mainGraph].add(std::move(weight));
    }
    DataProblems problems(model.warnings);
    for (std::size_t index = 0; index < model.graphs.size(); ++index) {
        problems.checkAll(model.graphs[index], idAt<GraphId>(index));
    }
}

}  // namespace netloupe::keras
