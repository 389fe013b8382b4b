#include <algorithm>

#include "core/analysis/shapes/call.h"
#include "core/analysis/shapes/shape_arithmetic.h"

namespace netloupe::shapes {
namespace {

Fact scalarOf(ElementType type) {
    Fact fact;
    fact.dtype = type;
    fact.shape = Extents();
    return fact;
}

std::optional<bool> truthIn(const Fact& fact) {
    const Elements* elements = fact.elements();
    if (elements == nullptr || elements->size() != 1 || !elements->front().real) {
        return std::nullopt;
    }
    return *elements->front().real != 0;
}

bool differInASize(const Fact& one, const Fact& other) {
    const auto mayBeEqual = [](const Extent& size, const Extent& next) {
        return !size.isNamed() || !next.isNamed() || size.equals(next);
    };
    return one.shape && other.shape && one.shape->size() == other.shape->size() &&
           !std::ranges::equal(*one.shape, *other.shape, mayBeEqual);
}

/// Those at the positions that the argument lists.
Facts factsAt(const Call& call, const Facts& facts, const std::string& argument) {
    Facts picked;
    for (const std::int64_t position : call.integers(argument, {})) {
        picked.push_back(position >= 0 && position < std::ssize(facts) ? facts[position] : Fact());
    }
    return picked;
}

GraphRun runBranch(const Call& call, const std::string& name) {
    if (!call.has(name + "_outputs")) {
        return call.run(name, call.inputs(1));
    }
    GraphRun run = call.run(name, factsAt(call, call.inputs(), name + "_inputs"));
    run.outputs = factsAt(call, run.outputs, name + "_outputs");
    return run;
}

void branch(Call& call) {
    const auto [ifTrue, workIfTrue] = runBranch(call, "then");
    const auto [ifFalse, workIfFalse] = runBranch(call, "else");
    const std::optional<bool> taken = truthIn(call.input(0));
    call.innerWork = dearerOf(workIfTrue, workIfFalse);
    if (taken) {
        call.innerWork = *taken ? workIfTrue : workIfFalse;
    }
    need(ifTrue.size() == call.outputCount() && ifFalse.size() == call.outputCount());
    for (std::size_t i = 0; i < call.outputCount(); ++i) {
        Fact& result = call.output(i);
        if (taken) {
            result = *taken ? ifTrue[i] : ifFalse[i];
        } else {
            result = commonTo(ifTrue[i], ifFalse[i]);
            result.dependsOnBranch = differInASize(ifTrue[i], ifFalse[i]);
        }
        // Both branches must give the same dtype, so one is enough.
        if (result.dtype.name().empty()) {
            result.dtype = ifTrue[i].dtype.name().empty() ? ifFalse[i].dtype : ifTrue[i].dtype;
        }
    }
}

std::size_t knowledgeIn(const Fact& fact) {
    const std::size_t ofDtype = fact.dtype.name().empty() ? 0 : 1;
    const std::size_t ofShape = fact.shape ? 1 + std::ranges::count_if(*fact.shape, &Extent::isKnown) : 0;
    return ofDtype + ofShape;
}

/// Runs a body until what is assumed of the values that it carries holds for every round. Those are `count` of the
/// `arguments` from `first` on, and of the results from `firstResult` on.
GraphRun settle(const Call& call, Facts& arguments, std::size_t first, std::size_t count, std::size_t firstResult) {
    for (Fact& argument : std::span(arguments).subspan(first)) {
        argument = commonTo(argument, argument);
    }
    while (true) {
        GraphRun round = call.run("body", arguments);
        const Facts& results = round.outputs;
        need(results.size() >= firstResult + count);
        bool holds = true;
        for (std::size_t i = 0; i < count; ++i) {
            Fact& carried = arguments[first + i];
            Fact wider = commonTo(carried, results[firstResult + i]);
            wider.dtype = carried.dtype;
            holds = holds && knowledgeIn(wider) == knowledgeIn(carried);
            carried = std::move(wider);
        }
        if (holds) {
            return round;
        }
    }
}

/// Nothing is counted of a loop whose length is unknown, since it may not run at all.
Work workOfRounds(const Work& round, const Extent& rounds) {
    if (rounds.number() >= 0) {
        return round.repeated(*rounds.number());
    }
    const bool mayHaveProducts = round.macs > 0 || round.withoutMacs > 0;
    return {.withoutMacs = mayHaveProducts ? 1U : 0U, .withoutActivations = 1};
}

Fact stacked(const Fact& item, const Extent& count, std::int64_t axis) {
    Fact stack = commonTo(item, item);
    if (stack.shape) {
        stack.shape->insert(stack.shape->begin() + axisIn(axis, stack.shape->size() + 1), count);
    }
    return stack;
}

void loop(Call& call) {
    need(call.inputCount() >= 2);
    const std::size_t carried = call.inputCount() - 2;
    Facts arguments = call.inputs();
    arguments[0] = scalarOf(ElementType::Int64);
    arguments[0].shape = call.hasInput(0) ? call.input(0).shape : Extents();
    // The body runs only while its condition is true.
    arguments[1] = scalarOf(ElementType::Bool);
    arguments[1].shape = call.hasInput(1) ? call.input(1).shape : Extents();
    arguments[1].setElements({Element::of(1)});
    // Some runtimes have 32-bit integers for both.
    for (std::size_t i = 0; i < 2; ++i) {
        arguments[i].dtype = call.input(i).dtype.name().empty() ? arguments[i].dtype : call.input(i).dtype;
    }
    const auto [results, work] = settle(call, arguments, 2, carried, 1);
    need(results.size() == call.outputCount() + 1);
    const Elements* limit = call.input(0).elements();
    const bool startsTrue = !call.hasInput(1) || truthIn(call.input(1)) == true;
    const bool runsAll = startsTrue && truthIn(results[0]) == true;
    const Extent rounds =
        runsAll && limit != nullptr && limit->size() == 1 ? maximum(limit->front().whole, 0) : Extent();
    call.innerWork = workOfRounds(work, rounds);
    for (std::size_t i = 0; i < call.outputCount(); ++i) {
        call.output(i) = i < carried ? arguments[i + 2] : stacked(results[i + 1], rounds, 0);
    }
}

void scan(Call& call) {
    const auto scanned = static_cast<std::size_t>(call.integer("scanned_inputs"));
    need(scanned <= call.inputCount() && call.inputCount() - scanned <= call.outputCount());
    const std::size_t carried = call.inputCount() - scanned;
    const Integers inputAxes = call.integers("input_axes", Integers(scanned));
    const Integers outputAxes = call.integers("output_axes", Integers(call.outputCount() - carried));
    need(inputAxes.size() == scanned && outputAxes.size() == call.outputCount() - carried);
    Facts arguments = call.inputs();
    Extent rounds;
    for (std::size_t i = 0; i < scanned; ++i) {
        Fact& item = arguments[carried + i];
        item.forgetElements();
        if (item.shape) {
            const auto axis = item.shape->begin() + axisIn(inputAxes[i], item.shape->size());
            rounds = unify(rounds, *axis);
            item.shape->erase(axis);
        }
    }
    const auto [results, work] = settle(call, arguments, 0, carried, 0);
    call.innerWork = workOfRounds(work, rounds);
    need(results.size() == call.outputCount());
    for (std::size_t i = 0; i < call.outputCount(); ++i) {
        call.output(i) = i < carried ? arguments[i] : stacked(results[i], rounds, outputAxes[i - carried]);
    }
}

/// A body that takes and gives exactly the node's values, with a condition of its own.
void repeatWhile(Call& call) {
    Facts arguments = call.inputs();
    need(arguments.size() == call.outputCount());
    Work work = settle(call, arguments, 0, arguments.size(), 0).work;
    work += call.run("condition", arguments).work;
    call.innerWork = workOfRounds(work, Extent());
    std::ranges::copy(arguments, call.outputs.begin());
}

void callBody(Call& call) {
    const auto [results, work] = call.run("body", call.inputs());
    call.innerWork = work;
    need(results.size() == call.outputCount());
    std::ranges::copy(results, call.outputs.begin());
}

/// Where no graph of the node has products, it does not matter how often each runs.
void withoutProducts(Call& call) {
    for (const GraphId graph : innerGraphsOf(call.node())) {
        const Work work = call.run(graph).work;
        need(work.macs == 0 && work.withoutMacs == 0);
    }
    call.macs = 0;
}

/// For a body whose shapes are stored.
void repeatedWork(Call& call) {
    need(std::ranges::none_of(call.inputs(), &Fact::isResized));
    call.innerWork = workOfRounds(call.run("body", {}).work, productOf(call.extents("rounds")));
}

}  // namespace

Rules controlRules() {
    static constexpr Rule rules[] = {
        {"if", branch, "then else then_inputs then_outputs else_inputs else_outputs"},
        {"call", callBody, "body"},
        {"repeated_work", repeatedWork, "body rounds"},
        {"without_products", withoutProducts, ""},
        {"loop", loop, "body"},
        {"scan", scan, "body scanned_inputs input_axes output_axes"},
        {"while", repeatWhile, "body condition"},
    };
    return rules;
}

}  // namespace netloupe::shapes
