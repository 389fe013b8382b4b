
#include <fmt/format.h>

#include "app/cli/operands.h"
#include "app/cli/progress_line.h"
#include "app/cli/qt_application.h"
#include "app/cli/shared_options.h"
#include "app/files/overwrite_guard.h"
#include "app/html/export_page.h"
#include "app/render/comparison_results.h"
#include "app/render/scene_maker.h"
#include "app/reports/comparison_report.h"
#include "core/layers/detail.h"
#include "core/model/parallel.h"
#include "core/pairing/layer_comparison.h"
#include "core/text/display_text.h"

namespace netloupe::cli {
namespace {

constexpr Option channelsOption{"channels", "", "with --json, give each weight's figures for every output channel"};

constexpr Option pageOption{"output", "OUT.html", "also save the comparison as a page", "o"};

int report(const Invocation& call, const Comparison& comparison, const LayerComparison* layers) {
    if (call.has(jsonOption)) {
        writeComparisonJson(call.out, comparison, layers, call.has(channelsOption));
    } else {
        writeComparisonText(call.out, comparison, layers);
    }
    if (!comparison.differs() && !comparison.isComplete()) {
        throw Error(fmt::format("cannot tell whether {} and {} differ, since not all of them could be read",
                                printable(call.operand(0)), printable(call.operand(1))));
    }
    return comparison.differs() ? Differs : Done;
}

void checkPageOptions(const Invocation& call) {
    if (!call.has(pageOption)) {
        if (call.has(themeOption) || call.has(noStatisticsOption)) {
            throw UsageError("--theme and --no-statistics go only with -o");
        }
        return;
    }
    if (!html::isPagePath(call.valueOf(pageOption))) {
        throw UsageError("the name of the page must end in .html");
    }
    if (call.has(graphOption)) {
        throw UsageError("a page compares whole models, so -o does not go with --graph");
    }
    for (const std::string& recording : call.valuesOf(activationsOption)) {
        refuseToOverwriteInput(recording, call.valueOf(pageOption));
    }
}

int saveAndReport(const Invocation& call, const ModelPtr& first, const ModelPtr& second) {
    const std::string output = call.valueOf(pageOption);
    refuseToOverwrite(*first, output);
    refuseToOverwrite(*second, output);
    const std::array findings{analyse(first), analyse(second)};
    const std::array<RecordingPtr, 2> recordings = loadRecordings(call, findings);
    const ComparisonResults results =
        compareInEveryWay(findings, recordings, nullptr, ProgressLine(call, "Comparing").progress());

    const auto application = startQt(Screen::Offscreen);
    const SceneMaker maker;
    std::array<html::Content, 2> contents;
    for (const std::size_t side : {0, 1}) {
        const ModelPtr& model = findings[side]->model;
        const Detail detail = results.bestViewpoint() >= Viewpoint::Layers ? Detail::Layers : Detail::Auto;
        const SceneRequest request{
            .model = model, .graphId = comparedGraph(*model), .shapes = findings[side]->shapes, .detail = detail};
        contents[side] = {findings[side], maker.make(request), {.recording = recordings[side]}};
    }
    const std::array shortfalls = html::exportComparison(contents, results, output, maker, pageOptionsFrom(call));
    for (const std::size_t side : {0, 1}) {
        if (!shortfalls[side].empty()) {
            warn(call, call.operand(side), shortfalls[side]);
        }
    }
    const bool listsLayers = call.has(jsonOption) || results.nodes->differs() || recordings[0];
    return report(call, *results.nodes, listsLayers ? results.layers.get() : nullptr);
}

int showDifferences(const Invocation& call) {
    checkPageOptions(call);
    const bool hasRecordings = !recordingPaths(call, 2).empty();
    const ModelPtr first = loadOperand(call, 0);
    const ModelPtr second = loadOperand(call, 1);
    std::optional<GraphPair> only;
    if (call.has(graphOption)) {
        only = GraphPair{*chosenGraph(call, *first, 0), *chosenGraph(call, *second, 1)};
    }
    const GraphPair graphs = only.value_or(GraphPair{comparedGraph(*first), comparedGraph(*second)});
    const bool hasLayers = !(*first)[graphs[0]].nodes.empty() && !(*second)[graphs[1]].nodes.empty();
    if (hasRecordings && !hasLayers) {
        throw Error("activations are compared by layer, and a file of weights alone has none");
    }
    if (call.has(pageOption)) {
        return saveAndReport(call, first, second);
    }
    const Comparison comparison = compareModels(first, second, ProgressLine(call, "Comparing").progress(), only);
    std::optional<LayerComparison> layers;
    if (hasLayers && (call.has(jsonOption) || comparison.differs() || hasRecordings)) {
        auto analysed = startBeside([&] { return analyse(second); });
        layers.emplace(compareWithRecordings(call, {analyse(first), analysed.get()}, graphs));
    }
    return report(call, comparison, layers ? &*layers : nullptr);
}

}  // namespace

Command diffCommand() {
    return {"diff",
            "A B",
            "Tell what has changed between two models; the status is 1 if anything has",
            {jsonOption, channelsOption, activationsOption, pageOption, themeOption, noStatisticsOption, graphOption,
             formatOption},
            showDifferences};
}

}  // namespace netloupe::cli
