#include "formats/ncnn/pnnx_reader.h"

#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "core/tensor/stored_data.h"
#include "core/text/plain_text.h"
#include "formats/building/data_problems.h"
#include "formats/building/graph_draft.h"
#include "formats/building/scope_path.h"
#include "formats/containers/probe.h"
#include "formats/pytorch/operators.h"
#include "formats/text/settings.h"

namespace netloupe::ncnn {
namespace {

/// From "(1,3,?,8)f32".
ValueType typeSpelled(std::string_view text) {
    static const std::map<std::string_view, std::string_view> names{
        {"f32", "float32"}, {"f64", "float64"},   {"f16", "float16"},    {"bf16", "bfloat16"},
        {"i32", "int32"},   {"i64", "int64"},     {"i16", "int16"},      {"i8", "int8"},
        {"u8", "uint8"},    {"c64", "complex64"}, {"c128", "complex128"}};
    const std::size_t end = text.rfind(')');
    if (!text.starts_with('(') || end == std::string_view::npos) {
        return {};
    }
    const std::string_view name = text.substr(end + 1);
    ValueType type{dataTypeNamed(names.contains(name) ? names.at(name) : name), Shape(), {}};
    for (const std::string_view size : split(text.substr(1, end - 1), ',')) {
        type.shape->push_back({parseNumber<std::int64_t>(size).value_or(-1)});
    }
    return type;
}

/// The function of PyTorch's that a module, or an expression of one step, amounts to.
std::string functionOf(const LayerRecord& layer) {
    static const RE2 oneStep(R"((\w+)\(@0(?:,@1|,[-\d.e+]+)?\))");
    static const RE2 wordStart("([a-z])([A-Z][a-z])");
    static const std::map<std::string, std::string> irregular{
        // It cuts several axes at once, with arguments that the function lacks. The file has its result's shape.
        {"slice", "Tensor.slice"},      {"batch_norm1d", "batch_norm"},       {"batch_norm2d", "batch_norm"},
        {"batch_norm3d", "batch_norm"}, {"instance_norm2d", "instance_norm"}, {"leakyrelu", "leaky_relu"},
        {"rmsnorm", "rms_norm"}};
    std::string name;
    if (const auto* expression = findAttributeAs<std::string>(layer.parameters, "expr")) {
        return RE2::FullMatch(*expression, oneStep, &name) ? name : "";
    }
    name = layer.type.substr(layer.type.rfind('.') + 1);
    RE2::GlobalReplace(&name, wordStart, "\\1_\\2");
    name = lowerCase(name);
    return irregular.contains(name) ? irregular.at(name) : name;
}

class PnnxReader {
public:
    PnnxReader(Model& model, const std::optional<ByteRange>& weights) : draft_(model, {}, GraphKind::Entry) {
        try {
            if (weights) {
                archive_.emplace(*weights).entries();
            }
        } catch (const Error& error) {
            archive_.reset();
            model.warnings.push_back(
                {"missing-data-file", std::string("the weights cannot be read: ") + error.what(), {}});
        }
    }

    void add(const LayerRecord& layer) {
        Node node{.name = layer.name, .op = Operator{.type = layer.type}};
        node.scope = scopeAroundDottedName(layer.name);
        for (const std::string& name : layer.inputs) {
            addNamedInput(node, portOf(layer, name, node.inputs.size()), draft_.builder.use(name));
        }
        for (const std::string& name : layer.outputs) {
            const auto* type = findAttributeAs<std::string>(layer.parameters, '#' + name);
            node.outputs.push_back(draft_.define(name, type != nullptr ? typeSpelled(*type) : ValueType()));
        }
        // The file has them by the alphabet, and rules by their place.
        Attributes parameters = layer.parameters;
        std::stable_partition(parameters.begin(), parameters.end(),
                              [](const Attribute& each) { return each.name == "@weight"; });
        for (const Attribute& parameter : parameters) {
            addParameter(node, parameter);
        }
        if (layer.type == "pnnx.Input") {
            draft_.graph.inputs.insert(draft_.graph.inputs.end(), node.outputs.begin(), node.outputs.end());
        } else if (layer.type == "pnnx.Output") {
            draft_.graph.outputs.insert(draft_.graph.outputs.end(), node.inputs.begin(), node.inputs.end());
        }
        const std::string function = functionOf(layer);
        pytorch::describeOperator(
            node, "aten", layer.type.starts_with("pnnx.") && layer.type != "pnnx.Expression" ? layer.type : function);
        node.op.edit().displayType = layer.type == "pnnx.Expression" && !function.empty()
                                         ? function
                                         : layer.type.substr(layer.type.rfind('.') + 1);
        draft_.builder.add(std::move(node));
    }

    void finish() { draft_.finish(); }

private:
    static std::string portOf(const LayerRecord& layer, const std::string& input, std::size_t position) {
        if (layer.type == "pnnx.Expression") {
            return position == 0 ? "self" : "other";
        }
        for (const Attribute& parameter : layer.parameters) {
            if (parameter.name.starts_with('$') && parameter.value.as<std::string>() != nullptr &&
                *parameter.value.as<std::string>() == input) {
                return parameter.name.substr(1);
            }
        }
        return "input";
    }

    void addParameter(Node& node, const Attribute& parameter) {
        const auto* text = parameter.value.as<std::string>();
        if (text == nullptr || parameter.name.starts_with('#') || parameter.name.starts_with('$')) {
            return;
        }
        if (!parameter.name.starts_with('@')) {
            node.attributes.push_back({parameter.name, settingFromText(*text)});
            return;
        }
        const std::string port = parameter.name.substr(1);
        const ValueType type = typeSpelled(*text);
        Tensor tensor{
            .name = node.name + '.' + port, .dtype = type.dtype, .shape = sizesIn(type.shape.value_or(Shape()))};
        if (archive_ && archive_->entries().contains(tensor.name)) {
            attachPlainData(tensor, archive_->entries().open(tensor.name));
        } else {
            tensor.setProblem(DataState::Missing, "the file of weights does not have it");
        }
        if (node.op->type == "pnnx.Attribute" && !node.outputs.empty()) {
            draft_.graph[node.outputs[0]].setTensor(std::make_shared<const Tensor>(std::move(tensor)));
        } else {
            addNamedInput(node, port, draft_.addStored(tensor.name, tensor));
        }
    }

    GraphDraft draft_;
    std::optional<Probe> archive_;
};

}  // namespace

void readPnnxGraph(Model& model, const std::vector<LayerRecord>& layers, const std::optional<ByteRange>& weights) {
    PnnxReader reader(model, weights);
    for (const LayerRecord& layer : layers) {
        reader.add(layer);
    }
    reader.finish();
    if (model.warnings.empty()) {
        checkAllTensors(model);
    }
}

}  // namespace netloupe::ncnn
