#include <algorithm>
#include <array>

#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/pytorch/script_folding.h"
#include "formats/pytorch/script_walker.h"

namespace netloupe::pytorch {
namespace {

Symbol numberSpelled(const std::string& text) {
    if (const std::optional<std::int64_t> whole = parseNumber<std::int64_t>(text)) {
        return {*whole};
    }
    const std::optional<double> real = parseNumber<double>(text);
    return real ? Symbol{*real} : Symbol{text};
}

Symbol meaningOfName(const std::string& name) {
    if (name == "True" || name == "False") {
        return {name == "True"};
    }
    if (name == "inf" || name == "nan") {
        return numberSpelled(name);
    }
    return name == "None" ? Symbol() : Symbol{GlobalName{name}};
}

/// Whether a symbol is of that type, or of one in a tuple of types. Nothing if only a run can tell.
std::optional<bool> isInstance(const Symbol& symbol, const Expression& type) {
    if (symbol.as<Flowing>() != nullptr || symbol.object() != nullptr) {
        return std::nullopt;
    }
    if (type.kind == Expression::Tuple) {
        return std::ranges::any_of(type.parts,
                                   [&](const Expression& part) { return isInstance(symbol, part) == true; });
    }
    const std::string name = lowerCase(type.kind == Expression::Subscript ? type.parts[0].text : type.text);
    if (const Collection* several = symbol.collection()) {
        return name == std::array{"list", "tuple", "dict"}.at(several->kind);
    }
    return symbol.content.index() < 5 &&
           name == std::array{"nonetype", "bool", "int", "float", "str"}.at(symbol.content.index());
}

}  // namespace

const std::string* variableChangedBy(const Expression& call) {
    static const std::set<std::string_view> changing{"_set_item", "append", "clear", "extend", "insert", "update"};
    if (call.kind != Expression::Call || call.parts.size() < 2 || call.parts[1].kind != Expression::Name) {
        return nullptr;
    }
    const Expression& callee = call.parts[0];
    const bool isOperator = callee.kind == Expression::Member && callee.parts[0].text == "torch";
    const bool changes = changing.contains(callee.text) || (callee.text.ends_with('_') && !callee.text.ends_with("__"));
    return isOperator && changes ? &call.parts[1].text : nullptr;
}

Symbol ScriptWalker::evaluate(const Expression& expression, Frame& frame) {
    const Step step(*this);
    spend(expression.text.size() / 64);
    switch (expression.kind) {
        case Expression::Name: {
            const auto variable = frame.variables.find(expression.text);
            return variable != frame.variables.end() ? variable->second : meaningOfName(expression.text);
        }
        case Expression::Number: return numberSpelled(expression.text);
        case Expression::Text: return {expression.text};
        case Expression::Member: return memberOf(evaluate(expression.parts[0], frame), expression.text);
        case Expression::Call: return evaluateCall(expression, frame);
        case Expression::Keyword: return evaluate(expression.parts[0], frame);
        default: break;
    }
    std::vector<Symbol> items;
    for (const Expression& part : expression.parts) {
        items.push_back(evaluate(part, frame));
    }
    if (expression.kind == Expression::Subscript) {
        return callOperator("aten", "__getitem__", {std::move(items)});
    }
    const Collection::Kind sequence = expression.kind == Expression::List ? Collection::List : Collection::Tuple;
    return collectionOf(expression.kind == Expression::Dictionary ? Collection::Dictionary : sequence,
                        std::move(items));
}

Symbol ScriptWalker::memberOf(const Symbol& owner, const std::string& name) {
    if (ScriptObject* object = owner.object()) {
        return memberOf(*object, name);
    }
    if (const auto* global = owner.as<GlobalName>()) {
        const std::optional<std::size_t> number =
            global->path == "CONSTANTS" && !name.empty() ? parseNumber<std::size_t>(name.substr(1)) : std::nullopt;
        return number ? objects_.symbolOf(state_.constants.item(*number), "")
                      : Symbol{GlobalName{shortened(global->path + '.' + name, 4096)}};
    }
    if (const Collection* tuple = owner.collection()) {
        if (const std::size_t position = std::ranges::find(tuple->fields, name) - tuple->fields.begin();
            position < std::min(tuple->fields.size(), tuple->items.size())) {
            return tuple->items[position];
        }
    }
    return callOperator("prim", "GetAttr", {{owner, {name}}, {"self", "name"}});
}

Symbol ScriptWalker::memberOf(ScriptObject& object, const std::string& name) {
    const pickle::Object& saved = object.saved != nullptr ? *object.saved : pickle::Object::none();
    // Such an object saves a tuple, from which its own code sets the members.
    if (saved && !object.isRestored && object.members.empty() &&
        code_.findMethod(object.className, "__setstate__") != nullptr) {
        object.members["training"] = {false};
        callMethod(object, "__setstate__", {{objects_.symbolOf(saved.stateOrNone(), object.path)}});
    }
    object.isRestored = true;
    if (object.varying.contains(name)) {
        return graph_.call("prim", "GetAttr", {{{name}}, {"name"}});
    }
    if (const auto known = object.members.find(name); known != object.members.end()) {
        return known->second;
    }
    const ScriptClass* type = code_.findClass(object.className);
    if (type != nullptr && type->constants.contains(name)) {
        Frame none;
        return evaluate(type->constants.at(name), none);
    }
    spend(saved.members().size() / 64);
    return object.members[name] = objects_.symbolOf(
               saved.member(name), shortened(object.path.empty() ? name : object.path + '.' + name, 4096));
}

ScriptArguments ScriptWalker::argumentsOf(const Expression& call, Frame& frame) {
    ScriptArguments arguments;
    for (const Expression& part : std::span(call.parts).subspan(1)) {
        arguments.values.push_back(evaluate(part, frame));
        if (part.kind == Expression::Keyword) {
            arguments.keywords.push_back(part.text);
        }
    }
    return arguments;
}

/// Those that take a type or a name, which is not to be evaluated.
std::optional<Symbol> ScriptWalker::evaluateBuiltin(const Expression& call, Frame& frame) {
    const std::string& name = call.parts[0].text;
    if (name == "uninitialized") {
        return Symbol();
    }
    if (call.parts.size() != 3) {
        return std::nullopt;
    }
    if (name == "annotate" || name == "unchecked_cast") {
        Symbol value = evaluate(call.parts[2], frame);
        if (auto* flowing = std::get_if<Flowing>(&value.content);
            flowing != nullptr && call.parts[1].kind == Expression::Name) {
            flowing->mayBeNone = false;
            flowing->isPlain = call.parts[1].text != "Tensor";
        }
        return value;
    }
    if (name == "getattr") {
        return memberOf(evaluate(call.parts[1], frame), call.parts[2].text);
    }
    if (name != "isinstance") {
        return std::nullopt;
    }
    const Symbol value = evaluate(call.parts[1], frame);
    const std::optional<bool> answer = isInstance(value, call.parts[2]);
    return answer ? Symbol{*answer} : callOperator("prim", name, {{value}});
}

Symbol ScriptWalker::evaluateCall(const Expression& call, Frame& frame) {
    const Expression& callee = call.parts[0];
    if (std::optional<Symbol> result = callee.kind == Expression::Name ? evaluateBuiltin(call, frame) : std::nullopt) {
        return *result;
    }
    const bool isMember = callee.kind == Expression::Member;
    const Symbol owner = evaluate(isMember ? callee.parts[0] : callee, frame);
    ScriptArguments arguments = argumentsOf(call, frame);
    if (ScriptObject* object = owner.object()) {
        return callMethod(*object, isMember ? callee.text : "forward", std::move(arguments));
    }
    if (const auto* global = owner.as<GlobalName>()) {
        return callGlobal(isMember ? global->path + '.' + callee.text : global->path, arguments);
    }
    // A method of a class of C++, or of an object that only a run would give.
    arguments.values.insert(arguments.values.begin(), owner);
    arguments.values.push_back({callee.text});
    arguments.keywords.emplace_back("name");
    return callOperator("prim", "CallMethod", arguments);
}

Symbol ScriptWalker::callGlobal(const std::string& path, const ScriptArguments& arguments) {
    const std::vector<std::string_view> parts = split(path, '.');
    const std::string name(parts.empty() ? "" : parts.back());
    if (path.starts_with("__torch__.")) {
        if (name == "__new__") {
            return objects_.create(path.substr(0, path.rfind('.')), graph_.module.path);
        }
        if (const ScriptFunction* function = code_.findFunction(path)) {
            return inlined(*function, arguments, path);
        }
        if (const ScriptClass* tuple = code_.findClass(path)) {
            return collectionOf(Collection::Tuple, arguments.values, tuple->fields);
        }
        return callOperator("prim", name, arguments);
    }
    if (parts.size() == 3 && parts[0] == "ops") {
        return callOperator(std::string(parts[1]), name, arguments);
    }
    if (path == "int" || path == "float" || path == "bool") {
        return callOperator("aten", capitalised(path), arguments);
    }
    return callOperator(parts.size() == 1 ? "prim" : "aten", name, arguments);
}

Symbol ScriptWalker::callOperator(const std::string& space, const std::string& name, const ScriptArguments& arguments) {
    for (const Symbol& argument : arguments.values) {
        const std::size_t items = argument.collection() != nullptr ? argument.collection()->size : 0;
        spend(items + (argument.as<std::string>() != nullptr ? argument.as<std::string>()->size() / 16 : 0));
    }
    std::optional<Symbol> known = space == "aten" ? folded(name, arguments.values) : std::nullopt;
    return known ? std::move(*known) : graph_.call(space, name, arguments);
}

}  // namespace netloupe::pytorch
