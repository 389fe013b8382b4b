#include "formats/mlir/module_reader.h"

#include <deque>
#include <map>

#include <fmt/format.h>

#include "core/model/errors.h"
#include "core/model/limits.h"
#include "core/text/display_text.h"
#include "formats/building/graph_draft.h"
#include "formats/building/scope_path.h"
#include "formats/mlir/attribute_parser.h"
#include "formats/mlir/dense_data.h"
#include "formats/mlir/dialects.h"
#include "formats/mlir/tokens.h"
#include "formats/mlir/types.h"

namespace netloupe::mlir {
namespace {

bool isModule(const Operation& operation) {
    return operation.name == "module" || operation.name == "builtin.module";
}

bool isFunction(const Operation& operation) {
    return operation.name == "func" || operation.name.ends_with(".func") || operation.name == "vhlo.func_v1";
}

/// Without its sign and quotes.
std::string symbolIn(const Attributes& attributes, std::string_view attribute) {
    const auto* text = findAttributeAs<std::string>(attributes, attribute);
    std::string name = text != nullptr ? text->substr(text->rfind('@') + 1) : "";
    std::erase(name, '"');
    return name;
}

bool isPrivate(const Operation& function) {
    const auto* words = findAttributeAs<AttributeList>(function.attributes, "keywords");
    const bool isMarked = words != nullptr && *words->front().as<std::string>() == "private";
    return isMarked || symbolIn(function.attributes, "sym_visibility") == "private";
}

class ModuleReader {
public:
    ModuleReader(const Definitions& definitions, const Progress& progress)
        : definitions_(definitions), progress_(progress) {}

    Model read(const Region& file) && {
        collect(file);
        std::ranges::stable_sort(functions_, {}, [](const Operation* function) {
            return std::pair(symbolIn(function->attributes, "sym_name") != "main", isPrivate(*function));
        });
        // A function may call one that comes later.
        std::deque<GraphDraft> drafts;
        for (const Operation* function : functions_) {
            const std::string name = symbolIn(function->attributes, "sym_name");
            drafts.emplace_back(model_, name,
                                !drafts.empty() && isPrivate(*function) ? GraphKind::Function : GraphKind::Entry);
            graphsByName_.emplace(name, drafts.back().id);
        }
        for (std::size_t index = 0; index < drafts.size(); ++index) {
            drafts[index].graph.metadata = functions_[index]->attributes;
            readRegion(drafts[index], functions_[index]->regions[0]);
            drafts[index].finish();
        }
        if (!others_.empty()) {
            GraphDraft rest(model_, "module", GraphKind::Entry);
            for (const Operation* operation : others_) {
                rest.builder.add(nodeOf(rest, *operation));
            }
            rest.finish();
        }
        if (model_.graphs.empty()) {
            throw FormatError("its module is empty");
        }
        return std::move(model_);
    }

private:
    void collect(const Region& region) {
        for (const Operation& operation : region.operations) {
            if (isModule(operation)) {
                model_.metadata.insert(model_.metadata.end(), operation.attributes.begin(), operation.attributes.end());
                std::ranges::for_each(operation.regions, [&](const Region& inner) { collect(inner); });
            } else if (!isFunction(operation)) {
                others_.push_back(&operation);
            } else if (!operation.regions.empty() && !operation.regions[0].operations.empty()) {
                functions_.push_back(&operation);
            }
        }
    }

    std::string locationName(std::string_view location) const {
        const std::string_view name = definitions_.resolved(location);
        return name.starts_with('#') ? "" : shortened(unquoted(name.substr(0, 4096)), 1000);
    }

    /// Most values share a few types.
    void setType(Value& value, std::string_view text) {
        const auto [entry, isNew] = types_.try_emplace(text);
        if (isNew) {
            entry->second = {typeSpelled(text, definitions_), quantizationSpelled(text, definitions_)};
        }
        value.type = entry->second.first;
        if (entry->second.second) {
            value.details.edit().quantization = entry->second.second;
        }
    }

    static ValueId valueNamed(GraphDraft& draft, std::string_view name) {
        name.remove_suffix(name.ends_with("#0") ? 2 : 0);
        return draft.builder.use(name);
    }

    void readRegion(GraphDraft& draft, const Region& region) {
        for (const Argument& argument : region.arguments) {
            Value& input = draft.graph[draft.builder.addInput(argument.name)];
            setType(input, argument.type);
            if (std::string name = locationName(argument.location); !name.empty()) {
                input.name = std::move(name);
            }
        }
        checkNodeCount(region.operations.size());
        for (const Operation& operation : region.operations) {
            draft.builder.add(nodeOf(draft, operation));
        }
        // The last operation hands on the region's results.
        if (!region.operations.empty() && region.operations.back().results.empty() &&
            region.operations.back().regions.empty()) {
            const IdList<ValueId>& results = draft.graph.nodes.back().inputs;
            draft.graph.outputs.assign(results.begin(), results.end());
        }
    }

    Node nodeOf(GraphDraft& draft, const Operation& operation) {
        progress_.throwIfCancelled();
        Node node{.name = locationName(operation.location), .op = Operator{.type = std::string(operation.name)}};
        node.scope = scopeFromName(node.name);
        const bool hasGroups =
            std::ranges::any_of(operation.operands, [](const Operand& operand) { return operand.group == "outs"; });
        for (const Operand& operand : operation.operands) {
            const ValueId input = valueNamed(draft, operand.name);
            if (hasGroups) {
                addNamedInput(node, operand.group, input);
            } else {
                node.inputs.push_back(input);
            }
        }
        for (const Region& region : operation.regions) {
            const std::string name = region.label.empty()
                                         ? "region" + std::to_string(&region - operation.regions.data())
                                         : std::string(region.label);
            GraphDraft inner(model_, name, GraphKind::Subgraph, &draft);
            readRegion(inner, region);
            inner.finishWithin(node, name);
        }
        for (std::size_t index = 0; index < operation.results.size(); ++index) {
            node.outputs.push_back(draft.builder.declare(operation.results[index]));
            if (operation.resultTypes.size() == operation.results.size()) {
                setType(draft.graph[node.outputs.back()], operation.resultTypes[index]);
            }
        }
        const TensorPtr constant = constantOf(draft.graph, node, operation);
        for (const Attribute& attribute : operation.attributes) {
            if (!constant || !isValue(attribute)) {
                node.attributes.push_back({attribute.name, withoutSmallTensor(attribute.value)});
            }
        }
        if (const auto callee = graphsByName_.find(symbolIn(node.attributes, "callee"));
            callee != graphsByName_.end() && operation.name.ends_with("call")) {
            node.details.edit().calls = callee->second;
        }
        describeOperation(node);
        if (constant) {
            draft.graph[node.outputs[0]].setTensor(constant);
            describeConstant(node);
        }
        return node;
    }

    static bool isValue(const Attribute& attribute) { return attribute.name == "value" || attribute.name == "values"; }

    /// Null unless the operation only gives a tensor or a number that it holds.
    static TensorPtr constantOf(const Graph& graph, const Node& node, const Operation& operation) {
        const auto held = std::ranges::find_if(operation.attributes, isValue);
        if (!node.inputs.empty() || node.outputs.size() != 1 || held == operation.attributes.end()) {
            return nullptr;
        }
        if (const auto* tensor = held->value.as<TensorPtr>()) {
            return *tensor;
        }
        const ElementType type = graph[node.outputs[0]].type->dtype.element;
        std::string literal;
        std::visit(
            [&]<class Held>(const Held& number) {
                if constexpr (std::is_arithmetic_v<Held>) {
                    literal = fmt::format("{}", number);
                }
            },
            held->value.content);
        return literal.empty() || type == ElementType::Unknown ? nullptr
                                                               : denseTensor(literal, {type, Shape(), {}}, {});
    }

    const Definitions& definitions_;
    const Progress& progress_;
    Model model_;
    std::vector<const Operation*> functions_;
    std::vector<const Operation*> others_;
    std::map<std::string, GraphId> graphsByName_;
    std::unordered_map<std::string_view, std::pair<Shared<ValueType>, std::shared_ptr<const Quantization>>> types_;
};

}  // namespace

Model readModule(const Region& file, const Definitions& definitions, const Progress& progress) {
    return ModuleReader(definitions, progress).read(file);
}

}  // namespace netloupe::mlir
