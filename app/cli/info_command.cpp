#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "app/cli/model_json.h"
#include "app/cli/operands.h"
#include "app/cli/shared_options.h"
#include "app/cli/text_table.h"
#include "core/analysis/cost_text.h"
#include "core/analysis/summary.h"
#include "core/groups/cost_rows.h"
#include "core/model/titles.h"
#include "core/tensor/value_text.h"
#include "core/text/display_text.h"

namespace netloupe::cli {
namespace {

constexpr Option costsOption{"costs", "node|group|type", "add a table of costs, the dearest first"};

TextRows valueTable(const Graph& graph, const Shapes& shapes, const std::vector<ValueId>& values) {
    TextRows rows;
    for (const ValueId id : values) {
        rows.push_back({valueTitle(graph, id),
                        typeText(shapes.typeOf(graph[id])) + (shapes.isInferred(graph[id]) ? "  (inferred)" : "")});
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

void printInfo(std::ostream& out, const Findings& findings, std::optional<GraphId> chosen) {
    const Model& model = *findings.model;
    const Graph& graph = model[chosen.value_or(mainGraph)];
    const Summary summary = summarize(model, chosen);
    TextRows overview;
    for (const auto& facts :
         {overviewOf(model, summary), describeCost(totalOf(findings.costs[indexOf(chosen.value_or(mainGraph))]))}) {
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

std::vector<CostRow> chosenCosts(const Invocation& call, const Findings& findings, GraphId graph) {
    const std::string level = call.valueOf(costsOption);
    std::vector<CostRow> rows = costRows(*findings.model, graph, findings.costs,
                                         level == "node"    ? CostLevel::Node
                                         : level == "group" ? CostLevel::Group
                                                            : CostLevel::Type);
    std::ranges::stable_sort(rows, std::greater(), [](const CostRow& row) {
        return std::tuple(row.cost.microseconds, row.cost.macs, row.cost.parameters, row.cost.activationBytes);
    });
    return rows;
}

void printCosts(const Invocation& call, const std::vector<CostRow>& costs, bool hasTimes) {
    const bool byNode = call.valueOf(costsOption) == "node";
    const std::size_t measures = measureNames.size() - (hasTimes ? 0 : 1);
    TextRows rows{{call.valueOf(costsOption), byNode ? "type" : "nodes"}};
    rows[0].insert(rows[0].end(), measureNames.begin(), measureNames.begin() + measures);
    for (const CostRow& row : costs) {
        rows.push_back({row.name, byNode ? row.type : groupedDigits(row.cost.nodes)});
        for (std::size_t measure = 0; measure < measures; ++measure) {
            rows.back().push_back(amountText(row.cost, idAt<Measure>(measure)));
        }
    }
    printTable(call.out, "\nCosts", rows, byNode ? 2 : 1);
}

int showInfo(const Invocation& call) {
    const FindingsPtr findings = analyseOperand(call);
    const std::optional<GraphId> graph = chosenGraph(call, *findings->model);
    const std::vector<CostRow> costs =
        call.has(costsOption) ? chosenCosts(call, *findings, graph.value_or(mainGraph)) : std::vector<CostRow>();
    if (!call.has(jsonOption)) {
        printInfo(call.out, *findings, graph);
        if (call.has(costsOption)) {
            printCosts(call, costs, findings->profile != nullptr);
        }
        return Done;
    }
    // Graphs refer to one another by position, so all are listed whichever is chosen.
    Json json = modelToJson(*findings);
    putIfSet(json, "graph", graph ? Json(indexOf(*graph)) : Json());
    for (const CostRow& row : costs) {
        Json entry{{"name", row.name}, {"nodes", row.cost.nodes}};
        putIfSet(entry, "first_node", row.place.node != noNode ? Json(indexOf(row.place.node)) : Json());
        entry.update(costToJson(row.cost));
        json["costs"].push_back(std::move(entry));
    }
    call.out << jsonText(json);
    return Done;
}

}  // namespace

Command infoCommand() {
    return {"info",
            "FILE",
            "Describe a model: inputs, outputs, operators, parameters, costs",
            {jsonOption, graphOption, inputOption, dimOption, costsOption, profileOption, formatOption},
            showInfo};
}

}  // namespace netloupe::cli
