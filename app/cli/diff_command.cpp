#include <future>

#include <fmt/format.h>

#include "app/cli/operands.h"
#include "app/cli/shared_options.h"
#include "app/reports/comparison_report.h"
#include "core/layers/detail.h"
#include "core/pairing/layer_comparison.h"
#include "core/text/display_text.h"

namespace netloupe::cli {
namespace {

constexpr Option channelsOption{"channels", "", "with --json, give each weight's figures for every output channel"};

/// A graph that only branches has its layers within.
std::array<GraphId, 2> graphsWithLayers(const Comparison& comparison, const std::optional<GraphPair>& only) {
    return only ? *only : GraphPair{openingGraph(*comparison.models[0]), openingGraph(*comparison.models[1])};
}

int showDifferences(const Invocation& call) {
    const bool hasRecordings = !recordingPaths(call, 2).empty();
    const ModelPtr first = loadOperand(call, 0);
    const ModelPtr second = loadOperand(call, 1);
    std::optional<GraphPair> only;
    if (call.has(graphOption)) {
        only = GraphPair{*chosenGraph(call, *first, 0), *chosenGraph(call, *second, 1)};
    }
    const Comparison comparison = compareModels(first, second, {}, only);
    const std::array<GraphId, 2> graphs = graphsWithLayers(comparison, only);
    const bool hasLayers = !(*first)[graphs[0]].nodes.empty() && !(*second)[graphs[1]].nodes.empty();
    std::optional<LayerComparison> layers;
    if (hasRecordings && !hasLayers) {
        throw Error("activations are compared by layer, and a file of weights alone has none");
    }
    if (hasLayers && (call.has(jsonOption) || comparison.differs() || hasRecordings)) {
        auto analysed = std::async(std::launch::async, [&] { return analyse(second); });
        layers.emplace(compareWithRecordings(call, {analyse(first), analysed.get()}, graphs));
    }
    if (call.has(jsonOption)) {
        writeComparisonJson(call.out, comparison, layers ? &*layers : nullptr, call.has(channelsOption));
    } else {
        writeComparisonText(call.out, comparison, layers ? &*layers : nullptr);
    }
    if (!comparison.differs() && !comparison.isComplete()) {
        throw Error(fmt::format("cannot tell whether {} and {} differ, since not all of them could be read",
                                printable(call.operand(0)), printable(call.operand(1))));
    }
    return comparison.differs() ? Differs : Done;
}

}  // namespace

Command diffCommand() {
    return {"diff",
            "A B",
            "Tell what has changed between two models; the status is 1 if anything has",
            {jsonOption, channelsOption, activationsOption, graphOption, formatOption},
            showDifferences};
}

}  // namespace netloupe::cli
