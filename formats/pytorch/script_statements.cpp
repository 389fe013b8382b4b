#include <array>

#include "core/model/errors.h"
#include "formats/pytorch/script_walker.h"

namespace netloupe::pytorch {
namespace {

void addAssignedNames(const Expression& target, std::set<std::string>& names) {
    if (target.kind == Expression::Name) {
        names.insert(target.text);
    }
    if (target.kind == Expression::Tuple) {
        for (const Expression& part : target.parts) {
            addAssignedNames(part, names);
        }
    }
}

void addAssignedNames(const std::vector<Statement>& statements, std::set<std::string>& names) {
    for (const Statement& statement : statements) {
        if (statement.target) {
            addAssignedNames(*statement.target, names);
        }
        if (const std::string* changed = variableChangedBy(statement.value)) {
            names.insert(*changed);
        }
        addAssignedNames(statement.body, names);
        addAssignedNames(statement.otherwise, names);
    }
}

/// A value that stands for either of two is of their sort.
Symbol inPlaceOf(const Symbol& result, const Symbol& first, const Symbol& second) {
    Flowing merged = *result.as<Flowing>();
    const auto mayBeNone = [](const Symbol& symbol) {
        return symbol.isNone() || (symbol.as<Flowing>() != nullptr && symbol.as<Flowing>()->mayBeNone);
    };
    merged.mayBeNone = mayBeNone(first) || mayBeNone(second);
    merged.isPlain = first.as<Flowing>() != nullptr ? first.as<Flowing>()->isPlain
                                                    : !first.isNone() && first.collection() == nullptr;
    return {merged};
}

}  // namespace

void ScriptWalker::walk(const std::vector<Statement>& statements, Frame& frame) {
    const Step step(*this);
    for (const Statement& statement : statements) {
        switch (statement.kind) {
            case Statement::Assign: walkAssignment(statement, frame); break;
            case Statement::Return: frame.result = evaluate(statement.value, frame); break;
            case Statement::If: walkBranch(statement, frame); break;
            case Statement::While:
            case Statement::For: walkLoop(statement, frame); break;
            case Statement::With: walk(statement.body, frame); break;
        }
    }
}

void ScriptWalker::walkAssignment(const Statement& statement, Frame& frame) {
    const Symbol value = evaluate(statement.value, frame);
    const std::string* changed = variableChangedBy(statement.value);
    if (changed != nullptr) {
        frame.variables[*changed] = value;
    }
    if (!statement.target) {
        const std::string_view callee =
            statement.value.parts.empty() ? "" : std::string_view(statement.value.parts[0].text);
        if (callee == "RaiseException" || callee == "warn" || callee == "print") {
            graph_.discard(value);
        }
        return;
    }
    assign(*statement.target, value, frame);
    // The node that gave the whole may now give its parts.
    if (statement.target->kind == Expression::Tuple && statement.value.kind == Expression::Name &&
        value.as<Flowing>() != nullptr) {
        frame.variables[statement.value.text] = evaluate(*statement.target, frame);
    }
}

std::vector<Symbol> ScriptWalker::unpack(const Symbol& value, std::size_t count) {
    if (const Collection* known = value.collection(); known != nullptr && known->items.size() == count) {
        return known->items;
    }
    if (std::optional<std::vector<Symbol>> results = graph_.widen(value, count)) {
        return *results;
    }
    std::vector<Symbol> items;
    for (std::int64_t index = 0; items.size() < count; ++index) {
        items.push_back(graph_.call("aten", "__getitem__", {{value, {index}}, {"self", "index"}}));
    }
    return items;
}

void ScriptWalker::assign(const Expression& target, const Symbol& value, Frame& frame) {
    if (target.kind == Expression::Name) {
        frame.variables[target.text] = value;
    } else if (target.kind == Expression::Tuple) {
        const std::vector<Symbol> items = unpack(value, target.parts.size());
        for (std::size_t index = 0; index < items.size(); ++index) {
            assign(target.parts[index], items[index], frame);
        }
    } else if (target.kind == Expression::Member) {
        ScriptObject* object = evaluate(target.parts[0], frame).object();
        if (object == nullptr || (object->saved != nullptr && object->isRestored && graph_.isInSubgraph())) {
            graph_.discard(graph_.call("prim", "SetAttr", {{{target.text}, value}, {"name", "value"}}));
            if (object != nullptr) {
                object->varying.insert(target.text);
            }
        } else {
            object->members[target.text] = value;
        }
    } else {
        throw Error("an assignment is not understood");
    }
}

void ScriptWalker::walkBranch(const Statement& statement, Frame& frame) {
    const Symbol condition = evaluate(statement.value, frame);
    if (const bool* holds = condition.as<bool>()) {
        walk(*holds ? statement.body : statement.otherwise, frame);
        return;
    }
    spend(2 * frame.variables.size());
    std::array<Frame, 2> sides{frame, frame};
    std::array<std::unique_ptr<GraphDraft>, 2> graphs;
    for (const std::size_t side : {0, 1}) {
        graph_.openSubgraph(side == 0 ? "then" : "else");
        walk(side == 0 ? statement.body : statement.otherwise, sides.at(side));
        graphs.at(side) = graph_.suspend();
    }
    // What only one side defines is not used later.
    std::vector<std::string> differing;
    for (const auto& [name, first] : sides[0].variables) {
        if (const auto second = sides[1].variables.find(name); second != sides[1].variables.end()) {
            frame.variables[name] = first;
            if (first != second->second) {
                differing.push_back(name);
            }
        }
    }
    for (const std::size_t side : {0, 1}) {
        graph_.resume(std::move(graphs.at(side)));
        for (const std::string& name : differing) {
            graph_.addOutput(sides.at(side).variables[name]);
        }
        graphs.at(side) = graph_.suspend();
    }
    const std::vector<Symbol> results = graph_.addControl("If", {{condition}, {"condition"}}, graphs, differing.size());
    for (std::size_t index = 0; index < results.size(); ++index) {
        const std::string& name = differing[index];
        frame.variables[name] = inPlaceOf(results[index], sides[0].variables[name], sides[1].variables[name]);
    }
}

void ScriptWalker::walkLoop(const Statement& statement, Frame& frame) {
    constexpr std::int64_t mostUnrolled = 16;
    const bool isCounted = statement.kind == Statement::For;
    const Symbol bound = evaluate(statement.value, frame);
    if (const auto* rounds = bound.as<std::int64_t>();
        isCounted && rounds != nullptr && *rounds <= (frame.isLibrary ? mostUnrolled : 0)) {
        for (std::int64_t round = 0; round < *rounds; ++round) {
            assign(*statement.target, {round}, frame);
            walk(statement.body, frame);
        }
        return;
    }
    std::set<std::string> carried;
    addAssignedNames(statement.body, carried);
    spend(carried.size() + frame.variables.size());
    std::erase_if(carried, [&](const std::string& name) { return !frame.variables.contains(name); });
    ScriptArguments arguments{{bound}, {isCounted ? "rounds" : "condition"}};
    Frame inner = frame;
    graph_.openSubgraph("body");
    for (const std::string& name : carried) {
        const Symbol& before = frame.variables[name];
        inner.variables[name] = inPlaceOf(graph_.addInput(name), before, before);
        arguments.values.push_back(before);
        arguments.keywords.push_back(name);
    }
    if (isCounted) {
        const Symbol counter = graph_.addInput(statement.target->text, {ElementType::Int64, Shape(), {}});
        assign(*statement.target, inPlaceOf(counter, {std::int64_t{0}}, {std::int64_t{0}}), inner);
    }
    walk(statement.body, inner);
    for (const std::string& name : carried) {
        graph_.addOutput(inner.variables[name]);
    }
    const std::array graphs{graph_.suspend()};
    const std::vector<Symbol> results = graph_.addControl("Loop", arguments, graphs, carried.size());
    auto result = results.begin();
    for (const std::string& name : carried) {
        frame.variables[name] = inPlaceOf(*result++, frame.variables[name], inner.variables[name]);
    }
}

}  // namespace netloupe::pytorch
