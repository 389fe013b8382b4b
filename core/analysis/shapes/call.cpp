#include "core/analysis/shapes/call.h"

#include "core/model/meaning.h"

namespace netloupe::shapes {
namespace {

bool hasNegativeSize(const Fact& fact) {
    const auto isNegative = [](const Extent& size) { return size.number().value_or(0) < 0; };
    return fact.shape && std::ranges::any_of(*fact.shape, isNegative);
}

void forgetShape(Fact& fact) {
    fact.shape.reset();
    fact.forgetElements();
}

}  // namespace

Call::Call(const Node& node, Arguments arguments, const RunGraph& runGraph)
    : Arguments(std::move(arguments)),
      outputs(std::max<std::size_t>(node.outputs.size(), 1) + 1),
      node_(node),
      runGraph_(runGraph) {
    setPorts(node.op->inputPorts);
}

std::string Call::apply() {
    std::string mismatch;
    try {
        presetResults();
        if (binding().gives(CommonArgument::Unless)) {
            need(std::ranges::all_of(integers("unless", {}), [](std::int64_t setting) { return setting == 0; }));
        }
        applyRule();
        applySpelledCosts();
    } catch (const Undetermined&) {
        // Unknown is always a safe answer.
    } catch (const Mismatch& failure) {
        mismatch = failure.why;
    }
    for (Fact& result : outputs) {
        if (mismatch.empty() && hasNegativeSize(result)) {
            mismatch = "the result would have a negative size";
        }
        if (result.shape && (!mismatch.empty() || result.shape->size() > mostAxes)) {
            forgetShape(result);
        }
    }
    return mismatch;
}

/// Spelled costs hold even where the shapes cannot be told, since a file may store those.
void Call::applyRule() {
    try {
        binding().rule().apply(*this);
        applySpelledShapes();
    } catch (const Undetermined&) {
        return;
    }
}

bool Call::hasChannelsLast() const {
    const DataLayout layout = layoutOf(node_);
    if (layout == DataLayout::AsInput) {
        return subject().order == AxisOrder::ChannelsLast;
    }
    // Blocks that have no axis of their own leave the sizes in their usual order.
    if (layout == DataLayout::Blocked && subject().shape && subject().shape->size() == 4) {
        return false;
    }
    need(layout == DataLayout::ChannelsFirst || layout == DataLayout::ChannelsLast);
    return layout == DataLayout::ChannelsLast;
}

GraphRun Call::run(std::string_view argument, Facts inputs) const {
    const AttributeValue* graph = attribute(argument);
    need(graph != nullptr && graph->as<GraphId>() != nullptr);
    return runGraph_(*graph->as<GraphId>(), std::move(inputs));
}

AxisOrder Call::resultOrder() const {
    if (!binding().gives(CommonArgument::ResultLayout) || !has("result_layout")) {
        return subject().order;
    }
    const std::string name = translated(word("result_layout"), node_.op->info->words);
    if (name == "blocked") {
        return AxisOrder::Packed;
    }
    need(name == "channels_first" || name == "channels_last");
    return name == "channels_first" ? AxisOrder::ChannelsFirst : AxisOrder::ChannelsLast;
}

/// What stands if the rule gives up.
void Call::presetResults() {
    for (std::size_t i = 0; i < outputCount(); ++i) {
        output(i).dtype = binding().gives(CommonArgument::Dtype) ? dtype(i, node_.op->info->words) : subject().dtype;
        output(i).order = resultOrder();
    }
    if (binding().gives(CommonArgument::Macs)) {
        macs = Extent();
    }
    if (binding().gives(CommonArgument::MacsEach)) {
        macsPerElement = Extent();
    }
}

void Call::applySpelledShapes() {
    for (const BoundArgument& argument : binding().spelledShapes()) {
        const std::string_view name = argument.name;
        Fact& result = output(name == "shape_last" ? outputCount() - 1 : name.back() - '0');
        forgetShape(result);
        if (has(name)) {
            result.shape = extents(name);
        }
    }
}

void Call::applySpelledCosts() {
    if (binding().gives(CommonArgument::Macs)) {
        macs = productOf(extents("macs"));
    }
    if (binding().gives(CommonArgument::MacsEach)) {
        macsPerElement = productOf(extents("macs_each"));
    }
}

}  // namespace netloupe::shapes
