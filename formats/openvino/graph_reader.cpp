#include "formats/openvino/graph_reader.h"

#include <fmt/format.h>

#include "core/model/limits.h"
#include "core/model/meaning.h"
#include "core/text/plain_text.h"
#include "formats/building/graph_ends.h"
#include "formats/building/scope_path.h"
#include "formats/operators/describe_node.h"
#include "formats/text/settings.h"
#include "resources/embedded.h"

namespace netloupe::openvino {
namespace {

const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("openvino/operators.tsv"),
                                     embedded::formatFile("openvino/operators.rules"));
    return table;
}

using Sizes = std::vector<std::int64_t>;
/// A layer's number and that of its port.
using PortKey = std::pair<std::int64_t, std::int64_t>;

Sizes sizesOfPort(const pugi::xml_node& port) {
    Sizes sizes;
    for (const pugi::xml_node& axis : port.children("dim")) {
        sizes.push_back(parseNumber<std::int64_t>(withoutOuterSpace(axis.child_value())).value_or(-1));
    }
    return sizes;
}

/// The shape of a weight that an older layer holds, for which the file gives only a size.
Sizes shapeOfBlob(const Node& node, const pugi::xml_node& layer, const std::string& port, std::int64_t count) {
    const Sizes result = sizesOfPort(layer.child("output").child("port"));
    if (node.op->type == "Const") {
        return result;
    }
    const bool isConvolution = node.op->type == "Convolution";
    if (port != "weights" || result.size() < 2 || !(isConvolution || node.op->type == "FullyConnected")) {
        return {count};
    }
    Sizes shape{result[1], 1};
    if (const auto* kernel = findAttributeAs<Sizes>(node.attributes, "kernel")) {
        shape.insert(shape.end(), kernel->begin(), kernel->end());
    } else if (isConvolution) {
        shape.insert(shape.end(), {integerAttribute(node.attributes, "kernel-y", 1),
                                   integerAttribute(node.attributes, "kernel-x", 1)});
    }
    shape[1] = count / std::max<std::int64_t>(static_cast<std::int64_t>(elementCountOf(shape).value_or(1)), 1);
    return elementCountOf(shape) == static_cast<std::uint64_t>(count) ? shape : Sizes{count};
}

class GraphReader {
public:
    GraphReader(Model& model, GraphDraft& draft, Constants& constants, const Progress& progress)
        : model_(model), draft_(draft), constants_(constants), progress_(progress) {}

    void read(const pugi::xml_node& net) {
        for (const pugi::xml_node& edge : net.child("edges").children("edge")) {
            sources_[{edge.attribute("to-layer").as_llong(), edge.attribute("to-port").as_llong()}] = {
                edge.attribute("from-layer").as_llong(), edge.attribute("from-port").as_llong()};
        }
        for (const pugi::xml_node& layer : net.child("layers").children("layer")) {
            progress_.throwIfCancelled();
            checkNodeCount(draft_.graph.nodes.size());
            draft_.builder.add(nodeOf(layer));
        }
        if (draft_.graph.outputs.empty()) {
            draft_.graph.outputs = unusedResults(draft_.graph);
        }
    }

private:
    ValueId valueAt(const PortKey& port) {
        return draft_.builder.declare(fmt::format("{}:{}", port.first, port.second));
    }

    Node nodeOf(const pugi::xml_node& layer) {
        Node node{.name = layer.attribute("name").value(), .op = Operator{.type = layer.attribute("type").value()}};
        node.scope = scopeFromName(node.name);
        node.details.edit().metadata.push_back({"version", {std::string(layer.attribute("version").value())}});
        const std::int64_t id = layer.attribute("id").as_llong();
        for (const pugi::xml_node& port : layer.child("input").children("port")) {
            const auto source = sources_.find({id, port.attribute("id").as_llong()});
            node.inputs.push_back(source != sources_.end() ? valueAt(source->second) : noValue);
        }
        for (const pugi::xml_node& port : layer.child("output").children("port")) {
            node.outputs.push_back(valueAt({id, port.attribute("id").as_llong()}));
            describeResult(node, layer, port);
        }
        // Before version 10, the layers of one name have other inputs and settings.
        const bool isOlder = layer.attribute("version").empty() || layer.attribute("precision");
        const OperatorInfo* olderRow = isOlder ? operators().find(node.op->type, "older") : nullptr;
        describeNode(node, olderRow != nullptr ? olderRow : operators().find(node.op->type));
        for (const pugi::xml_node& child : layer.children()) {
            readChild(node, layer, child);
        }
        describeEnd(node, layer);
        return node;
    }

    void describeResult(const Node& node, const pugi::xml_node& layer, const pugi::xml_node& port) {
        const std::string_view names = port.attribute("names").value();
        const pugi::xml_attribute precision =
            port.attribute("precision") ? port.attribute("precision") : layer.attribute("precision");
        Value& value = draft_.graph[node.outputs.back()];
        value.name = names.empty() ? node.name : std::string(names.substr(0, names.find(',')));
        value.name += names.empty() && node.outputs.size() > 1 ? ':' + std::to_string(node.outputs.size() - 1) : "";
        // A result of unknown rank looks like a scalar.
        const Sizes sizes = sizesOfPort(port);
        const bool isScalar =
            node.op->type == "Const" || layer.child("data").attribute("shape").as_string("?")[0] == '\0';
        value.type = ValueType{dtypeCalled(precision.value()),
                               !sizes.empty() || isScalar ? std::optional(shapeOf(sizes)) : std::nullopt,
                               {}};
    }

    void readChild(Node& node, const pugi::xml_node& layer, const pugi::xml_node& child) {
        const std::string name = child.name();
        if (name.ends_with("data")) {
            for (const pugi::xml_attribute& setting : child.attributes()) {
                node.attributes.push_back({setting.name(), settingFromText(setting.value())});
            }
        } else if (name.ends_with("body")) {
            GraphDraft inner(model_, name, GraphKind::Subgraph, &draft_);
            GraphReader(model_, inner, constants_, progress_).read(child);
            inner.finishWithin(node, name);
        } else if (name == "blobs") {
            for (const pugi::xml_node& blob : child.children()) {
                addBlob(node, layer, blob);
            }
        } else if (name == "weights" || name == "biases") {
            addBlob(node, layer, child);
        } else if (name != "input" && name != "output" && !name.empty()) {
            node.details.edit().metadata.push_back({name, {recordOf(child)}});
        }
    }

    void addBlob(Node& node, const pugi::xml_node& layer, const pugi::xml_node& blob) {
        const char* typeName = blob.attribute("precision").as_string(layer.attribute("precision").as_string("FP32"));
        const auto count = static_cast<std::int64_t>(blob.attribute("size").as_ullong() /
                                                     std::max<std::size_t>(widthOf(dtypeCalled(typeName).element), 1));
        Value weight =
            Value::holding(constants_.tensorAt(blob, typeName, shapeOfBlob(node, layer, blob.name(), count)));
        if (node.op->type == "Const" && !node.outputs.empty()) {
            draft_.graph[node.outputs[0]].setTensor(weight.tensor);
            return;
        }
        weight.name = node.name + '.' + blob.name();
        addNamedInput(node, blob.name(), draft_.graph.add(std::move(weight)));
    }

    void describeEnd(Node& node, const pugi::xml_node& layer) {
        const pugi::xml_node data = layer.child("data");
        if (node.op->type == "Const" && data.attribute("offset") && !node.outputs.empty()) {
            draft_.graph[node.outputs[0]].setTensor(constants_.tensorAt(
                data, data.attribute("element_type").value(), sizesOfPort(layer.child("output").child("port"))));
        } else if (kindOf(node) == OperatorKind::Input && !node.outputs.empty()) {
            draft_.graph.inputs.push_back(node.outputs[0]);
        } else if (node.op->type == "Result" && node.input(0) != noValue) {
            draft_.graph.outputs.push_back(node.inputs[0]);
        }
    }

    Model& model_;
    GraphDraft& draft_;
    Constants& constants_;
    const Progress& progress_;
    std::map<PortKey, PortKey> sources_;
};

}  // namespace

void readGraph(Model& model, GraphDraft& draft, const pugi::xml_node& net, Constants& constants,
               const Progress& progress) {
    GraphReader(model, draft, constants, progress).read(net);
}

Attributes recordOf(const pugi::xml_node& element, int depth) {
    constexpr int deepest = 8;
    Attributes fields;
    for (const pugi::xml_attribute& field : element.attributes()) {
        fields.push_back({field.name(), {std::string(field.value())}});
    }
    for (const pugi::xml_node& child : depth < deepest ? element.children() : pugi::xml_node().children()) {
        const std::string name = child.attribute("name").as_string(child.name());
        fields.push_back({name, child.attribute("value") ? AttributeValue{std::string(child.attribute("value").value())}
                                                         : AttributeValue{recordOf(child, depth + 1)}});
    }
    return fields;
}

}  // namespace netloupe::openvino
