#include "formats/caffe/layer_nodes.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/tensor/elements.h"
#include "core/text/plain_text.h"
#include "formats/operators/describe_node.h"
#include "resources/embedded.h"

namespace netloupe::caffe {
namespace {

const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("caffe/operators.tsv"),
                                     embedded::formatFile("caffe/operators.rules"));
    return table;
}

/// "INNER_PRODUCT" and "innerproduct" are today's InnerProduct.
std::string todaysName(const std::string& type) {
    const auto plain = [](std::string name) {
        std::erase(name, '_');
        return lowerCase(name);
    };
    static const std::map<std::string, std::string> names = [&] {
        std::map<std::string, std::string> all{
            {"conv", "Convolution"}, {"pool", "Pooling"}, {"softmaxloss", "SoftmaxWithLoss"}};
        for (const std::string_view known : operators().types()) {
            all.emplace(plain(std::string(known)), known);
        }
        return all;
    }();
    const auto found = names.find(plain(type));
    return found != names.end() ? found->second : type;
}

/// Each name once: a field that repeats becomes a list, and so does a shape.
Attributes mergedFields(const Attributes& fields) {
    std::map<std::string, Attributes> byName;
    std::vector<std::string> names;
    for (const Attribute& field : fields) {
        if (byName[field.name].empty()) {
            names.push_back(field.name);
        }
        const auto* record = field.value.as<Attributes>();
        AttributeValue value = field.value;
        if (record != nullptr) {
            value = field.name == "shape" ? AttributeValue{integersIn(*record, "dim")}
                                          : AttributeValue{mergedFields(*record)};
        }
        byName[field.name].push_back({field.name, std::move(value)});
    }
    Attributes merged;
    for (const std::string& name : names) {
        const Attributes& each = byName[name];
        AttributeList items;
        std::ranges::transform(each, std::back_inserter(items), &Attribute::value);
        const bool areIntegers =
            std::ranges::all_of(items, [](const AttributeValue& item) { return item.as<std::int64_t>() != nullptr; });
        AttributeValue several = areIntegers ? AttributeValue{integersIn(each, name)} : AttributeValue{items};
        merged.push_back({name, each.size() == 1 ? items[0] : std::move(several)});
    }
    return merged;
}

void addSettings(Node& node, const Attributes& fields) {
    static const std::set<std::string_view> structural{"name", "type", "bottom", "top", "blobs"};
    static const std::set<std::string_view> ofTraining{"param", "blobs_lr", "weight_decay", "loss_weight",
                                                       "propagate_down"};
    Attributes settings;
    Attributes notes;
    for (const Attribute& field : fields) {
        const auto* record = field.value.as<Attributes>();
        if (record != nullptr && field.name.ends_with("_param") && field.name != "transform_param") {
            settings.insert(settings.end(), record->begin(), record->end());
        } else if (!structural.contains(field.name)) {
            (ofTraining.contains(field.name) ? notes : settings)
                .push_back({field.name == "kernelsize" ? "kernel_size" : field.name, field.value});
        }
    }
    node.attributes = mergedFields(settings);
    if (!notes.empty()) {
        node.details.edit().metadata = mergedFields(notes);
    }
}

std::string modeOf(const Node& node, const std::string& type, const std::vector<Tensor>& blobs) {
    if (type == "Eltwise" || type == "Pooling") {
        const std::string stated = textIn(node.attributes, type == "Eltwise" ? "operation" : "pool");
        const char* usual = type == "Eltwise" ? "SUM" : "MAX";
        return stated.empty() ? usual : stated;
    }
    // Its statistics are sums, which the third blob divides.
    const bool hasFactor = type == "BatchNorm" && blobs.size() == 3 && blobs[2].state == DataState::Present &&
                           blobs[2].elementCount() == 1;
    return hasFactor && allNumbers(blobs[2])[0] != 1 ? "SUMS" : "";
}

/// Takes away the axes of size 1 that older files put first.
void trimShape(Tensor& blob, std::size_t rank) {
    while (blob.shape.size() > rank && blob.shape[0] == 1) {
        blob.shape.erase(blob.shape.begin());
    }
}

}  // namespace

Attributes ownFieldsOf(const LayerRecord& layer) {
    Attributes fields = layer.fields;
    for (const Attributes& inner : recordsIn(layer.fields, "layer")) {
        fields.insert(fields.end(), inner.begin(), inner.end());
    }
    std::erase_if(fields, [](const Attribute& field) { return field.name == "layer"; });
    return fields;
}

void describeLayer(Node& node, const Attributes& fields, std::vector<Tensor> blobs, GraphDraft& draft) {
    node.op.edit().type = textIn(fields, "type");
    const std::string type = todaysName(node.op->type);
    addSettings(node, fields);
    const OperatorInfo* info = operators().find(type, modeOf(node, type, blobs));
    describeNode(node, info != nullptr ? info : operators().find(type));
    if (node.op->displayType.empty() && type != node.op->type) {
        node.op.edit().displayType = type;
    }
    // In the table, the blobs are the optional ports.
    std::vector<std::string> ports;
    for (const PortInfo& port :
         node.op->info != nullptr ? std::span(node.op->info->inputs) : std::span<const PortInfo>()) {
        if (port.optional && std::ranges::count(node.op->inputPorts, port.name, &Port::name) == 0) {
            ports.emplace_back(port.name);
        }
    }
    for (std::size_t index = 0; index < blobs.size(); ++index) {
        const std::string port = index < ports.size() ? ports[index] : "blob" + std::to_string(index);
        const bool isFilter = index == 0 && type.find("onvolution") != std::string::npos;
        if (index < ports.size() && !isFilter) {
            trimShape(blobs[index], index == 0 && (type == "InnerProduct" || type == "Embed") ? 2 : 1);
        }
        addNamedInput(node, port, draft.addStored(node.name + '.' + port, std::move(blobs[index])));
    }
}

}  // namespace netloupe::caffe
