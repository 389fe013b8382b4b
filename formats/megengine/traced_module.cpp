#include "formats/megengine/traced_module.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/building/data_problems.h"
#include "formats/building/graph_builder.h"
#include "formats/building/scope_path.h"
#include "formats/megengine/python_objects.h"
#include "formats/megengine/traced_arguments.h"
#include "formats/megengine/traced_shapes.h"
#include "formats/operators/describe_node.h"
#include "formats/operators/operator_table.h"
#include "formats/pickle/arrays.h"
#include "formats/pickle/object_attributes.h"
#include "resources/embedded.h"

namespace netloupe::megengine {
namespace {

using pickle::Object;

constexpr int deepestModule = 64;

const OperatorTable& callables() {
    static const OperatorTable table(embedded::formatFile("megengine/traced_operators.tsv"),
                                     embedded::formatFile("megengine/traced_operators.rules"));
    return table;
}

/// Since 1.7 a built-in module is stored as the name of its class, with its fields beside that.
const Object& fieldsOf(const Object& module) {
    return module.shortClassName() == "_ModuleState" ? module.member("state") : module;
}

/// Of something stored as a (module, name) pair, or as the class or function itself.
Operator operatorNamedBy(const Object& stored) {
    if (stored.isSequence()) {
        return {.type = shortened(stored.item(1).text, 200), .domain = shortened(stored.item(0).text, 200)};
    }
    const std::string_view name = stored.className();
    return {.type = std::string(stored.shortClassName()), .domain = std::string(name.substr(0, name.rfind('.')))};
}

std::string joined(const std::string& path, std::string_view name) {
    return (path.empty() ? "" : path + '.') + shortened(name, 200);
}

/// What one of the trace's variables holds.
struct Binding {
    ValueId value = noValue;
    const Object* module = &Object::none();
    std::string path;
};

class TraceReader {
public:
    TraceReader(Model& model, std::uint64_t fileSize, const Progress& progress)
        : model_(model), progress_(progress), allowance_(100'000 + fileSize / 4) {}

    void read(const Object& module, const Object& trace) {
        id_ = idAt<GraphId>(model_.graphs.size());
        graph_ = &model_.graphs.emplace_back();
        builder_.emplace(*graph_, id_);
        graph_->name = trace.member("_name").text;
        weights_.clear();
        copies_ = {};
        std::vector<Binding> inputs{{noValue, &module, ""}};
        for (const Object* variable : trace.member("_inputs").items) {
            if (variable->shortClassName() == "TensorNode") {
                inputs.push_back({addVariable(*variable, "")});
                graph_->inputs.push_back(inputs.back().value);
            }
        }
        for (const Binding& output : run(trace, inputs, 0)) {
            if (output.value != noValue) {
                graph_->outputs.push_back(output.value);
            }
        }
    }

private:
    using Frame = std::unordered_map<const Object*, Binding>;

    /// Modules can call one another many times over, so the graph could be far larger than the file.
    void spend(std::size_t steps) {
        progress_.throwIfCancelled();
        if (steps > allowance_) {
            throw Error("its traced modules call one another far more often than in any real model");
        }
        allowance_ -= steps;
    }

    ValueId addVariable(const Object& variable, const std::string& path) {
        spend(1 + variable.member("_shape").items.size());
        Value value{.name = joined(path, variable.member("_name").text)};
        if (auto quantization = quantizationIn(variable.member("_dtype"))) {
            value.details.edit().quantization = std::move(quantization);
        }
        if (variable.member("_dtype")) {
            value.type.edit().dtype = pickle::numpyTypeOf(variable.member("_dtype"));
        }
        if (storedShapesHold_) {
            value.type.edit().shape = shapeOfVariable(variable);
        }
        return graph_->add(std::move(value));
    }

    ValueId weightFor(const Object& object, const std::string& name) {
        const auto entry = weights_.try_emplace(&object, noValue);
        if (std::optional<Value> value = entry.second ? tensorValueOf(object) : std::nullopt) {
            value->name = name;
            problems_.check(*value, Place::of(id_, idAt<ValueId>(graph_->values.size())));
            entry.first->second = graph_->add(std::move(*value));
        }
        return entry.first->second;
    }

    std::vector<Binding> run(const Object& trace, const std::vector<Binding>& arguments, int depth) {
        if (depth > deepestModule) {
            throw FormatError(fmt::format("its modules are nested more than {} deep", deepestModule));
        }
        Frame frame;
        bind(frame, trace.member("_inputs"), arguments);
        for (const Object* step : trace.member("_exprs").items) {
            spend(1);
            bind(frame, step->member("outputs"),
                 perform(*step, lookUp(frame, step->member("inputs")), arguments[0].path, depth));
        }
        return lookUp(frame, trace.member("_outputs"));
    }

    /// A module that is called with several sizes has one trace, with the shapes of only one of the calls.
    std::vector<Binding> callTrace(const Object& trace, const Object& step, const std::vector<Binding>& arguments,
                                   int depth) {
        const bool wasTracedHere = std::ranges::equal(
            trace.member("_inputs").items, step.member("inputs").items, [&](const Object* inner, const Object* outer) {
                spend(1 + inner->member("_shape").items.size() + outer->member("_shape").items.size());
                return shapeOfVariable(*inner) == shapeOfVariable(*outer);
            });
        const bool heldOutside = std::exchange(storedShapesHold_, storedShapesHold_ && wasTracedHere);
        std::vector<Binding> results = run(trace, arguments, depth);
        storedShapesHold_ = heldOutside;
        for (std::size_t i = 0; heldOutside && i < results.size(); ++i) {
            if (results[i].value != noValue && !(*graph_)[results[i].value].type->shape) {
                const Object& variable = step.member("outputs").item(i);
                spend(variable.member("_shape").items.size());
                (*graph_)[results[i].value].type.edit().shape = shapeOfVariable(variable);
            }
        }
        return results;
    }

    static void bind(Frame& frame, const Object& variables, const std::vector<Binding>& bindings) {
        for (std::size_t i = 0; i < std::min(variables.items.size(), bindings.size()); ++i) {
            frame[variables.items[i]] = bindings[i];
        }
    }

    std::vector<Binding> lookUp(Frame& frame, const Object& variables) {
        spend(variables.items.size());
        std::vector<Binding> bindings;
        std::ranges::transform(variables.items, std::back_inserter(bindings),
                               [&](const Object* variable) { return frame[variable]; });
        return bindings;
    }

    std::vector<std::optional<Shape>> shapesOf(std::span<const ValueId> values) {
        std::vector<std::optional<Shape>> shapes;
        for (const ValueId value : values) {
            shapes.push_back(value != noValue ? (*graph_)[value].type->shape : std::nullopt);
            spend(1 + (shapes.back() ? shapes.back()->size() / 8 : 0));
        }
        return shapes;
    }

    Binding bindingFor(const Object& object, std::string path) {
        return {weightFor(object, path), &object, std::move(path)};
    }

    std::vector<Binding> perform(const Object& step, const std::vector<Binding>& inputs, const std::string& path,
                                 int depth) {
        const std::string_view kind = step.shortClassName();
        if (kind == "GetAttr" && !inputs.empty()) {
            const Object* object = inputs[0].module;
            for (const std::string_view part : split(step.member("name").text, '.')) {
                spend(1 + fieldsOf(*object).members().size() / 64);
                object = &fieldsOf(*object).member(part);
            }
            return {bindingFor(*object, joined(inputs[0].path, step.member("name").text))};
        }
        if (kind == "Constant") {
            return {
                bindingFor(step.member("value"), joined(path, step.member("outputs").item(0).member("_name").text))};
        }
        const bool callsModule =
            kind == "CallMethod" && !inputs.empty() && inputs[0].value == noValue && *inputs[0].module;
        if (const Object* trace = callsModule ? traceFor(*inputs[0].module, step.member("arg_def")) : nullptr) {
            return callTrace(*trace, step, inputs, depth + 1);
        }
        Node node;
        std::vector<Binding> outputs;
        for (const Binding& input : std::span(inputs).subspan(callsModule ? 1 : 0)) {
            node.inputs.push_back(input.value);
        }
        for (const Object* variable : step.member("outputs").items) {
            node.outputs.push_back(outputs.emplace_back().value = addVariable(*variable, path));
            if (storedShapesHold_ && copies_.isStale(*variable, shapesOf(node.inputs))) {
                (*graph_)[outputs.back().value].type.edit().shape.reset();
            }
        }
        if (callsModule) {
            describeModule(node, step, inputs[0]);
        } else {
            describeCall(node, step, path);
        }
        spend(node.attributes.size());
        builder_->add(std::move(node));
        return outputs;
    }

    const Object* traceFor(const Object& module, const Object& form) {
        const auto& traces = module.member("argdef_graph_map").entries;
        spend(traces.size());
        const auto found = std::ranges::find_if(
            traces, [&](const auto& entry) { return traces.size() == 1 || haveSameForm(*entry.first, form); });
        return found == traces.end() ? nullptr : found->second;
    }

    void describeCall(Node& node, const Object& step, const std::string& path) {
        const Object& opdef = step.member("opdef_state") ? step.member("opdef_state") : step.member("opdef");
        if (opdef) {
            node.op = operatorNamedBy(opdef.member("opdef_type") ? opdef.member("opdef_type") : opdef.member("type"));
        } else if (step.member("func")) {
            node.op = operatorNamedBy(step.member("func"));
        } else {
            node.op.edit().type =
                shortened(step.member("method") ? step.member("method").text : step.shortClassName(), 200);
        }
        node.name = node.outputs.empty() ? "" : (*graph_)[node.outputs[0]].name;
        node.name.resize(node.name.size() - (node.name.ends_with("_out") ? 4 : 0));
        node.scope = scopeFromDottedName(path);
        describeNode(node, callables().find(node.op->type));
        describeArguments(node, step, 0);
        for (const auto& [key, value] : opdef.members()) {
            if (key->text != "opdef_type" && key->text != "type") {
                node.attributes.push_back({shortened(key->text, 200), pickle::attributeValueOf(*value)});
            }
        }
    }

    void describeModule(Node& node, const Object& step, const Binding& module) {
        node.op = operatorNamedBy(module.module->shortClassName() == "_ModuleState" ? module.module->member("module")
                                                                                    : *module.module);
        node.name = module.path;
        node.scope = scopeAroundDottedName(module.path);
        describeNode(node, callables().find(node.op->type));
        describeArguments(node, step, 1);
        addFields(node, *module.module, "", 0);
    }

    /// A fused module, such as ConvBn2d, has further ones within it.
    void addFields(Node& node, const Object& module, const std::string& prefix, int depth) {
        spend(fieldsOf(module).members().size() / 8);
        for (const auto& [key, field] : fieldsOf(module).members()) {
            const std::string name = joined(prefix, key->text);
            if (const ValueId weight = weightFor(*field, joined(node.name, name)); weight != noValue) {
                node.op.edit().inputPorts.push_back({name, static_cast<std::uint32_t>(node.inputs.size()), 1});
                node.inputs.push_back(weight);
            } else if (fieldsOf(*field).member("_forward_hooks") && depth < 4) {
                spend(1);
                addFields(node, *field, name, depth + 1);
            } else if (*field && !key->text.starts_with('_') && key->text != "name" && key->text != "training" &&
                       key->text != "quantize_disabled") {
                spend(1 + field->items.size() / 8);
                node.attributes.push_back({name, pickle::attributeValueOf(*field)});
            }
        }
    }

    Model& model_;
    const Progress& progress_;
    std::uint64_t allowance_;
    DataProblems problems_{model_.warnings};
    GraphId id_ = mainGraph;
    Graph* graph_ = nullptr;
    std::optional<GraphBuilder> builder_;
    std::unordered_map<const Object*, ValueId> weights_;
    bool storedShapesHold_ = true;
    CopiedShapes copies_;
};

}  // namespace

void readTracedModule(Model& model, const Object& module, std::uint64_t fileSize, const Progress& progress) {
    if (const Object& version = module.member("dump_info").member("version")) {
        model.producer = "MegEngine " + version.text;
    }
    TraceReader reader(model, fileSize, progress);
    for (const auto& entry : module.member("argdef_graph_map").entries) {
        reader.read(module, *entry.second);
    }
    if (model.graphs.empty()) {
        throw FormatError("the traced module holds no graph");
    }
}

}  // namespace netloupe::megengine
