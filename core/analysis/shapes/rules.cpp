#include "core/analysis/shapes/rules.h"

#include <algorithm>

namespace netloupe::shapes {
namespace {

Rule ruleNamed(std::string_view name) {
    static const Rules rules = [] {
        Rules all;
        for (const auto family : {elementwiseRules, creatingRules, reshapingRules, joiningRules, indexingRules,
                                  windowRules, productRules, controlRules}) {
            all.merge(family());
        }
        return all;
    }();
    return rules.at(name);
}

/// "shape0", "shape1" and so on, and "shape_last", spell out the shape of an output.
void applySpelledShapes(Call& call) {
    for (const auto& argument : call.binding().arguments) {
        const std::string_view name = argument.first;
        if (name == "shape_last" || (name.size() == 6 && name.starts_with("shape"))) {
            Fact& output = call.output(name == "shape_last" ? call.outputCount() - 1 : name[5] - '0');
            output.shape.reset();
            output.forgetElements();
            output.shape = call.has(name) ? std::optional(call.extents(name)) : std::nullopt;
        }
    }
}

void applyBinding(Call& call) {
    const Binding& binding = call.binding();
    for (std::size_t i = 0; i < call.outputCount(); ++i) {
        call.output(i).dtype = call.boundType(i).value_or(call.subject().dtype);
        call.output(i).order = call.order("result_format");
    }
    for (const auto& [name, cost] : {std::pair("macs", &call.macs), {"macs_each", &call.macsPerElement}}) {
        *cost = binding.find(name) != nullptr ? std::optional(Extent()) : std::nullopt;
    }
    if (const Alternatives* guard = binding.find("only")) {
        need(call.word("only") == guard->at(0).at(1).name);
    }
    need(std::ranges::all_of(call.integers("unless", {}), [](std::int64_t setting) { return setting == 0; }));
    ruleNamed(binding.rule)(call);
    applySpelledShapes(call);
    for (const auto& [name, cost] : {std::pair("macs", &call.macs), {"macs_each", &call.macsPerElement}}) {
        *cost = binding.find(name) != nullptr ? productOf(call.extents(name)) : *cost;
    }
}

}  // namespace

std::string applyRule(Call& call) {
    std::string mismatch;
    try {
        applyBinding(call);
    } catch (const Undetermined&) {
        // Unknown is always a safe answer.
    } catch (const Mismatch& failure) {
        mismatch = failure.why;
    }
    for (Fact& output : call.outputs) {
        const auto isNegative = [](const Extent& size) { return size.number().value_or(0) < 0; };
        if (output.shape && mismatch.empty() && std::ranges::any_of(*output.shape, isNegative)) {
            mismatch = "the result would have a negative size";
        }
        if (output.shape && (!mismatch.empty() || output.shape->size() > mostAxes)) {
            output.shape.reset();
            output.forgetElements();
        }
    }
    return mismatch;
}

}  // namespace netloupe::shapes
