#include "app/cli/colouring.h"

#include <fmt/format.h>

#include "app/cli/operands.h"
#include "app/cli/shared_options.h"
#include "app/files/overwrite_guard.h"
#include "app/render/deployment_tints.h"
#include "app/render/error_tints.h"
#include "app/render/heat.h"
#include "core/analysis/diff/comparison.h"
#include "core/layers/detail.h"

namespace netloupe::cli {
namespace {

constexpr std::string_view dataHeat = "data:";

/// Without a second model, two recordings of the one are compared.
Tinter errorTinter(const Invocation& call, const FindingsPtr& findings, GraphId graph) {
    const FindingsPtr other = call.has(againstOption) ? analyse(loadFile(call, call.valueOf(againstOption))) : findings;
    refuseToOverwrite(*other->model, call.valueOf(pictureOption));
    const GraphId otherGraph = other == findings ? graph : comparedGraph(*other->model);
    if ((*findings->model)[graph].nodes.empty() || (*other->model)[otherGraph].nodes.empty()) {
        if (call.has(activationsOption)) {
            throw Error("activations are compared by layer, and a file of weights alone has none");
        }
        return driftTints(compareModels(findings->model, other->model), 0);
    }
    const LayerComparison comparison = compareWithRecordings(call, {findings, other}, {graph, otherGraph});
    return call.has(activationsOption) ? activationErrorTints(comparison, 0) : weightErrorTints(comparison, 0);
}

}  // namespace

void checkColouring(const Invocation& call) {
    const std::string heat = call.valueOf(heatOption);
    const bool isKnown = call.choiceOf<std::size_t>(heatOption) || heat.starts_with(dataHeat);
    if (call.has(heatOption) && !isKnown) {
        throw UsageError(fmt::format("--heat takes {}, not '{}'", heatOption.value, heat));
    }
    if (heat == "time" && !call.has(profileOption)) {
        throw UsageError("--heat time needs --profile");
    }
    if (heat.starts_with(dataHeat) && !call.has(nodeDataOption)) {
        throw UsageError("--heat data:COLUMN needs --node-data");
    }
    if (heat == "error" && !call.has(againstOption) && !call.has(activationsOption)) {
        throw UsageError("--heat error needs --against, or --activations twice");
    }
    if (call.has(againstOption) && call.has(heatOption) && heat != "error") {
        throw UsageError("--against goes only with --heat error");
    }
}

bool comparesRuns(const Invocation& call) {
    return call.valueOf(heatOption) == "error" || call.has(againstOption);
}

Tinter chosenTinter(const Invocation& call, const FindingsPtr& findings, GraphId graph,
                    const Attachments& attachments) {
    if (comparesRuns(call)) {
        return errorTinter(call, findings, graph);
    }
    const std::string heat = call.valueOf(heatOption);
    if (heat == "precision") {
        return precisionTints(DescribedLayers(findings, graph, {}));
    }
    if (heat.starts_with(dataHeat)) {
        return nodeDataTints(attachments.nodeData, withFileName(call.valueOf(nodeDataOption), [&] {
                                 return attachments.nodeData->columnTitled(heat.substr(dataHeat.size()));
                             }));
    }
    if (const std::optional<Measure> measure = call.choiceOf<Measure>(heatOption)) {
        return heatOf(findings, *measure);
    }
    if (attachments.nodeData) {
        return nodeDataTints(attachments.nodeData, attachments.nodeData->usualColumn());
    }
    if (attachments.support) {
        return supportTints(*attachments.support);
    }
    return attachments.recording ? recordingTints(*attachments.recording) : Tinter();
}

}  // namespace netloupe::cli
