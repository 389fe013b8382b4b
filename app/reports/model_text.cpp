#include <algorithm>

#include <fmt/format.h>

#include "app/reports/model_report.h"
#include "app/reports/text_table.h"
#include "core/analysis/cost_text.h"
#include "core/analysis/summary.h"
#include "core/layers/layer_title.h"
#include "core/model/titles.h"
#include "core/pages/deployment_listings.h"
#include "core/pages/deployment_totals.h"
#include "core/pages/overview.h"
#include "core/pages/shape_notes.h"
#include "core/tensor/value_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

TextRows valueTable(const Graph& graph, const Shapes& shapes, const std::vector<ValueId>& values) {
    TextRows rows;
    for (const ValueId id : values) {
        const std::string note = shapeNote(shapes, graph[id]);
        rows.push_back(
            {valueTitle(graph, id), typeText(shapes.typeOf(graph[id])) + (note.empty() ? "" : "  (" + note + ")")});
    }
    return rows;
}

TextRows attributeTable(const Model& model, const Attributes& attributes) {
    TextRows rows;
    for (const Attribute& attribute : attributes) {
        rows.push_back({attribute.name, attributeText(model, attribute.value, 8)});
    }
    return rows;
}

void printInfo(std::ostream& out, const Findings& findings, std::optional<GraphId> chosen,
               const DeploymentTotals& totals) {
    const Model& model = *findings.model;
    const Graph& graph = model[chosen.value_or(mainGraph)];
    const Summary summary = summarize(model, chosen);
    TextRows overview;
    for (const auto& facts :
         {overviewOf(model, summary), describeCost(totalOf(findings.costs[indexOf(chosen.value_or(mainGraph))])),
          totals.texts()}) {
        std::ranges::for_each(facts, [&](const auto& fact) { overview.push_back({fact.first, fact.second}); });
    }
    if (findings.profile) {
        overview.push_back({"profile", findings.profile->summary()});
    }
    std::ranges::move(attributeTable(model, model.properties), std::back_inserter(overview));
    printTable(out, printable(model.fileName) + (chosen ? ", graph " + shortened(graphTitle(model, *chosen), 80) : ""),
               overview);
    printTable(out, "\nMetadata", attributeTable(model, model.metadata));
    printTable(out, "\nInputs", valueTable(graph, *findings.shapes, graph.inputs));
    printTable(out, "\nOutputs", valueTable(graph, *findings.shapes, graph.outputs));

    TextRows openSizes;
    for (const OpenSize& open : findings.shapes->openSizes) {
        openSizes.push_back({open.name, openSizeText(model, *findings.shapes, open)});
    }
    printTable(out, "\nSizes that depend on data (set one with --dim, or all with --profile)", openSizes);

    TextRows operators;
    for (const OperatorCount& entry : summary.operators) {
        operators.push_back({entry.type, groupedDigits(entry.count)});
    }
    printTable(out, "\nOperators", operators, 1);
    TextRows graphs;
    for (std::size_t index = 0; !chosen && model.graphs.size() > 1 && index < model.graphs.size(); ++index) {
        const Graph& listed = model.graphs[index];
        graphs.push_back({fmt::format("@{} {}", index, listed.name),
                          fmt::format("{}, {}", nameOf(listed.kind), counted(listed.nodes.size(), "node"))});
    }
    printTable(out, "\nGraphs", graphs);
}

void printLayers(std::ostream& out, const Findings& findings, GraphId graph) {
    const Layers layers = findLayers(*findings.model, graph);
    LayerFacts facts(*findings.model, graph, layers, findings.shapes);
    TextRows rows;
    for (std::size_t index = 0; index < layers.all.size(); ++index) {
        const auto id = idAt<LayerId>(index);
        const std::vector<LayerWeight> weights = facts.weightsOf(id);
        rows.push_back({layerName(facts.graph(), layers[id]), layerTitle(facts, id, weights),
                        facts.precisionOf(id, weights), counted(layers[id].nodes.size(), "node")});
    }
    printTable(out, "\nLayers", rows);
}

void printDeployment(std::ostream& out, const ModelReport& report, const LiveMemory& memory) {
    if (const std::optional<DescribedLayers> described = report.quantizedLayers()) {
        printListing(out, "\nPrecision", islandListing(*described, floatIslandsOf(*described)), SIZE_MAX);
    }
    if (report.listsMemory) {
        printListing(out, "\nMemory", memoryListing(*report.findings, memory), SIZE_MAX);
    }
    if (report.attachments.support) {
        printListing(out, "\nTarget", supportListing(*report.attachments.support), SIZE_MAX);
    }
    if (report.attachments.recording) {
        printListing(out, "\nActivations", recordingListing(report.attachments.recording), SIZE_MAX);
    }
}

void printCosts(std::ostream& out, const ModelReport& report) {
    const bool byNode = report.costLevel == CostLevel::Node || report.costLevel == CostLevel::Layer;
    // Time is the last.
    const std::size_t measures = measureNames.size() - (report.findings->profile ? 0 : 1);
    TextRows rows{{std::string(costLevelNames[indexOf(*report.costLevel)]), byNode ? "type" : "nodes"}};
    for (const std::string_view name : std::span(measureNames).first(measures)) {
        rows[0].insert(rows[0].end(), {std::string(name), "%"});
    }
    const Cost total = totalOf(report.findings->costs[indexOf(report.graph.value_or(mainGraph))]);
    for (const CostRow& row : report.costTable()) {
        rows.push_back({row.name, byNode ? row.type : groupedDigits(row.cost.nodes)});
        for (std::size_t measure = 0; measure < measures; ++measure) {
            rows.back().push_back(amountText(row.cost, idAt<Measure>(measure)));
            rows.back().push_back(shareText(row.cost, total, idAt<Measure>(measure)));
        }
    }
    printTable(out, "\nCosts", rows, byNode ? 2 : 1);
}

}  // namespace

void writeModelText(std::ostream& out, const ModelReport& report) {
    const DeploymentTotals totals(*report.findings, report.graph);
    printInfo(out, *report.findings, report.graph, totals);
    printDeployment(out, report, totals.memory);
    if (const GraphId graph = report.graph.value_or(mainGraph);
        showsLayers((*report.findings->model)[graph], report.detail)) {
        printLayers(out, *report.findings, graph);
    }
    if (report.costLevel) {
        printCosts(out, report);
    }
}

}  // namespace netloupe
