#include "formats/pytorch/script_graph.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "core/model/limits.h"
#include "core/model/meaning.h"
#include "core/model/overloaded.h"
#include "formats/building/scope_path.h"
#include "formats/pytorch/operators.h"

namespace netloupe::pytorch {
namespace {

bool isTensor(const Symbol& symbol) {
    return symbol.as<Flowing>() != nullptr && !symbol.as<Flowing>()->isPlain;
}

ArgumentKind kindOfArgument(const Symbol& symbol) {
    if (const Collection* list = symbol.collection()) {
        return std::ranges::any_of(list->items, isTensor) ? ArgumentKind::Tensors : ArgumentKind::List;
    }
    if (symbol.isNone()) {
        return ArgumentKind::Null;
    }
    return isTensor(symbol) ? ArgumentKind::Tensor : ArgumentKind::Plain;
}

bool givesPlain(const std::string& name, const ScriptArguments& arguments) {
    static const std::set<std::string_view> asking{"Bool",   "Float",     "Int",    "IntImplicit", "ScalarImplicit",
                                                   "__is__", "__isnot__", "device", "dim",         "dtype",
                                                   "item",   "len",       "numel",  "size"};
    static const std::set<std::string_view> keeping{"__and__", "__getitem__", "__not__", "__or__",    "add",   "div",
                                                    "eq",      "floordiv",    "ge",      "gt",        "le",    "lt",
                                                    "mul",     "ne",          "neg",     "remainder", "slice", "sub"};
    const auto holdsTensor = [](const Symbol& symbol) {
        return isTensor(symbol) || kindOfArgument(symbol) == ArgumentKind::Tensors;
    };
    return asking.contains(name) || (keeping.contains(name) && std::ranges::none_of(arguments.values, holdsTensor));
}

/// The code gives a dtype as its number.
AttributeValue withDtypeNamed(const std::string& name, AttributeValue value) {
    static constexpr auto names = std::to_array<const char*>(
        {"uint8", "int8", "int16", "int32", "int64", "float16", "float32", "float64", "complex32", "complex64",
         "complex128", "bool", "qint8", "quint8", "qint32", "bfloat16"});
    const auto* number = value.as<std::int64_t>();
    const bool isDtype = name == "dtype" && number != nullptr && static_cast<std::size_t>(*number) < names.size();
    return isDtype ? AttributeValue{TypeName{names.at(*number)}} : std::move(value);
}

bool raises(const GraphDraft& draft) {
    return !draft.graph.nodes.empty() && kindOf(draft.graph.nodes.back()) == OperatorKind::Assertion;
}

}  // namespace

ScriptGraph::ScriptGraph(Model& model, std::string name) : model_(model) {
    open_.push_back(std::make_unique<GraphDraft>(model, std::move(name), GraphKind::Entry));
}

AttributeValue ScriptGraph::connect(Node& node, const std::string& port, const Symbol& argument) {
    if (const auto* flowing = argument.as<Flowing>()) {
        addNamedInput(node, port, current().builder.use(flowing->key));
        return {EnumName{current().graph[node.inputs.back()].name}};
    }
    if (const Collection* list = argument.collection()) {
        AttributeList items;
        std::vector<std::int64_t> integers;
        for (const Symbol& item : list->items) {
            items.push_back(connect(node, port, item));
            if (const auto* integer = item.as<std::int64_t>()) {
                integers.push_back(*integer);
            }
        }
        return integers.size() == items.size() ? AttributeValue{std::move(integers)} : AttributeValue{std::move(items)};
    }
    return std::visit(Overloaded{[](const GlobalName& name) { return AttributeValue{name.path}; },
                                 []<class Plain>(const Plain& plain) {
                                     if constexpr (std::is_arithmetic_v<Plain> || std::is_same_v<Plain, std::string>) {
                                         return AttributeValue{plain};
                                     } else {
                                         return AttributeValue();
                                     }
                                 }},
                      argument.content);
}

void ScriptGraph::addArgument(Node& node, const std::string& name, const Symbol& argument) {
    AttributeValue shown = connect(node, name, argument);
    const Collection* list = argument.collection();
    const bool isOnlyTensors =
        list != nullptr ? !list->items.empty() && std::ranges::all_of(list->items, isTensor) : isTensor(argument);
    // A number that flows keeps its name here too, so that no rule takes the default for it.
    if (!isOnlyTensors) {
        node.attributes.push_back(
            {name, withDtypeNamed(name, std::move(shown)), argument.isNone() || argument.as<Flowing>() != nullptr});
    }
}

Node ScriptGraph::startNode(const std::string& space, const std::string& name, const ScriptArguments& arguments) {
    checkNodeCount(++nodeCount_);
    const std::size_t earlier = nameCounts_[name]++;
    Node node{.name = earlier == 0 ? name : fmt::format("{}_{}", name, earlier),
              .op = Operator{.type = space + "::" + name}};
    node.scope = scopeFromDottedName(module.path);
    if (!module.path.empty()) {
        node.details.edit().moduleClass = classWithoutPackage(module.className);
    }
    std::vector<ArgumentKind> kinds;
    std::ranges::transform(std::span(arguments.values).first(arguments.values.size() - arguments.keywords.size()),
                           std::back_inserter(kinds), kindOfArgument);
    std::vector<std::string> names = argumentNames(space, name, kinds);
    names.insert(names.end(), arguments.keywords.begin(), arguments.keywords.end());
    for (std::size_t index = 0; index < names.size(); ++index) {
        addArgument(node, names[index], arguments.values[index]);
    }
    describeOperator(node, space, name);
    return node;
}

Symbol ScriptGraph::addResult(Node& node, std::string name, bool isPlain) {
    checkValueCount(current().graph.values.size());
    node.outputs.push_back(current().graph.add(Value{.name = std::move(name)}));
    current().builder.bind(nextKey_, node.outputs.back());
    const bool isPicked =
        kindOf(node) == OperatorKind::Container || node.op->category == Category::Control || node.op->info == nullptr;
    return {Flowing{nextKey_++, isPicked, isPlain}};
}

Symbol ScriptGraph::call(const std::string& space, const std::string& name, const ScriptArguments& arguments) {
    Node node = startNode(space, name, arguments);
    Symbol result = addResult(node, node.name, givesPlain(name, arguments));
    current().builder.add(std::move(node));
    return result;
}

bool ScriptGraph::isResultOfLast(const Symbol& result) {
    const Graph& graph = current().graph;
    const std::optional<ValueId> value =
        result.as<Flowing>() != nullptr ? current().builder.find(result.as<Flowing>()->key) : std::nullopt;
    return value && !graph.nodes.empty() && graph.nodes.back().soleOutput() == *value &&
           indexOf(*value) + 1 == graph.values.size();
}

void ScriptGraph::discard(const Symbol& result) {
    if (isResultOfLast(result)) {
        current().graph.nodes.back().outputs = {};
    }
}

std::optional<std::vector<Symbol>> ScriptGraph::widen(const Symbol& result, std::size_t count) {
    if (!isResultOfLast(result) || count == 0) {
        return std::nullopt;
    }
    Node& node = current().graph.nodes.back();
    // These give one list, which is no list of their results.
    if (result.as<Flowing>()->isPlain || kindOf(node) == OperatorKind::Container ||
        node.op->category == Category::Control) {
        return std::nullopt;
    }
    current().graph[node.outputs[0]].name += ".0";
    std::vector<Symbol> results{result};
    while (results.size() < count) {
        results.push_back(addResult(node, fmt::format("{}.{}", node.name, results.size()), false));
    }
    return results;
}

Symbol ScriptGraph::addInput(const std::string& name, ValueType type) {
    Graph& graph = current().graph;
    graph.inputs.push_back(graph.add(Value{.name = name, .type = std::move(type)}));
    current().builder.bind(nextKey_, graph.inputs.back());
    return {Flowing{nextKey_++}};
}

void ScriptGraph::addOutput(const Symbol& symbol) {
    const bool isList = symbol.collection() != nullptr && !symbol.isConstant();
    const Symbol flowing = symbol.as<Flowing>() != nullptr ? symbol
                                                           : call("prim", isList ? "ListConstruct" : "Constant",
                                                                  {{symbol}, {isList ? "items" : "value"}});
    current().builder.addOutput(flowing.as<Flowing>()->key);
}

Symbol ScriptGraph::addWeight(Value weight) {
    open_.front()->builder.bind(nextKey_, entry().add(std::move(weight)));
    return {Flowing{nextKey_++}};
}

void ScriptGraph::openSubgraph(std::string name) {
    open_.push_back(std::make_unique<GraphDraft>(model_, std::move(name), GraphKind::Subgraph, &current()));
}

std::unique_ptr<GraphDraft> ScriptGraph::suspend() {
    std::unique_ptr<GraphDraft> innermost = std::move(open_.back());
    open_.pop_back();
    return innermost;
}

std::vector<Symbol> ScriptGraph::addControl(const std::string& name, const ScriptArguments& arguments,
                                            std::span<const std::unique_ptr<GraphDraft>> graphs,
                                            std::size_t resultCount) {
    Node node = startNode("prim", name, arguments);
    // Most branches of library code only check an argument.
    const bool onlyChecks = resultCount == 0 && std::ranges::all_of(graphs, [](const auto& draft) {
                                return draft->graph.nodes.empty() || raises(*draft);
                            });
    if (onlyChecks) {
        describeOperator(node, "prim", "RaiseException");
        node.op.edit().displayType = name;
    }
    for (const std::unique_ptr<GraphDraft>& draft : graphs) {
        draft->finishWithin(node, draft->graph.name);
    }
    std::vector<Symbol> results;
    while (results.size() < resultCount) {
        results.push_back(addResult(node, fmt::format("{}.{}", node.name, results.size()), false));
    }
    current().builder.add(std::move(node));
    return results;
}

}  // namespace netloupe::pytorch
