#include "formats/pytorch/script_walker.h"

#include "core/model/errors.h"
#include "core/text/display_text.h"

namespace netloupe::pytorch {
namespace {

ValueType declaredType(const Expression& type) {
    static const std::map<std::string, ElementType> plain{{"int", ElementType::Int64},
                                                          {"float", ElementType::Float64},
                                                          {"bool", ElementType::Bool},
                                                          {"str", ElementType::String}};
    const auto found = plain.find(type.text);
    return found != plain.end() ? ValueType{found->second, Shape(), {}} : ValueType();
}

}  // namespace

ScriptWalker::Step::Step(ScriptWalker& walker) : depth_(walker.depth_) {
    constexpr int deepest = 400;
    walker.spend(1);
    if (++depth_ > deepest) {
        throw Error("its calls are nested too deep");
    }
}

void ScriptWalker::spend(std::uint64_t steps) {
    constexpr std::uint64_t mostSteps = 20'000'000;
    progress_.throwIfCancelled();
    steps_ += steps;
    if (steps_ > mostSteps) {
        throw Error("it takes more than " + counted(mostSteps, "step") + " to inline, which is the limit");
    }
}

void ScriptWalker::walkMethod(const ScriptFunction& method, std::span<const ValueType> examples) {
    ScriptArguments arguments{{objects_.symbolOf(state_.module, "")}};
    for (std::size_t index = 1; index < method.parameters.size(); ++index) {
        const ScriptFunction::Parameter& parameter = method.parameters[index];
        const Expression type = parameter.type.value_or(Expression{.text = "Tensor"});
        const bool hasExample = type.text == "Tensor" && index <= examples.size();
        Flowing input =
            *graph_.addInput(parameter.name, hasExample ? examples[index - 1] : declaredType(type)).as<Flowing>();
        input.mayBeNone = type.kind == Expression::Subscript
                              ? type.parts[0].text == "Optional" || type.parts[0].text == "Union"
                              : type.text == "Any";
        input.isPlain = declaredType(type).isKnown();
        arguments.values.push_back({input});
    }
    addOutputs(inlined(method, arguments, ""));
}

void ScriptWalker::addOutputs(const Symbol& result) {
    if (result.as<Flowing>() != nullptr) {
        graph_.addOutput(result);
    } else if (const Collection* several = result.collection()) {
        for (const Symbol& item : several->items) {
            addOutputs(item);
        }
    }
}

Symbol ScriptWalker::inlined(const ScriptFunction& function, const ScriptArguments& arguments,
                             const std::string& owner) {
    called_.insert(&function);
    spend(function.parameters.size());
    Frame frame{.isLibrary = owner.starts_with("__torch__.torch.")};
    const std::size_t positional = arguments.values.size() - arguments.keywords.size();
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        const ScriptFunction::Parameter& parameter = function.parameters[index];
        const Symbol fallback = parameter.fallback ? evaluate(*parameter.fallback, frame) : Symbol();
        frame.variables[parameter.name] = index < positional ? arguments.values[index] : fallback;
    }
    for (std::size_t index = 0; index < arguments.keywords.size(); ++index) {
        frame.variables[arguments.keywords[index]] = arguments.values[positional + index];
    }
    walk(function.body, frame);
    return frame.result;
}

Symbol ScriptWalker::callMethod(ScriptObject& object, const std::string& name, ScriptArguments arguments) {
    const ScriptFunction* method = code_.findMethod(object.className, name);
    if (method == nullptr) {
        throw Error("the class " + shortened(object.className, 100) + " has no method " + shortened(name, 40));
    }
    arguments.values.insert(arguments.values.begin(), Symbol{&object});
    const ScriptGraph::Module outer = graph_.module;
    if (object.saved != nullptr) {
        graph_.module = {object.path, object.className};
    }
    Symbol result = inlined(*method, arguments, object.className);
    graph_.module = outer;
    return result;
}

}  // namespace netloupe::pytorch
