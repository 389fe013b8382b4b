#include <ostream>

#include <fmt/format.h>

#include "app/cli/model_json.h"
#include "app/cli/shared_options.h"
#include "core/analysis/summary.h"
#include "core/tensor/value_text.h"

namespace netloupe::cli {
namespace {

using Table = std::vector<std::pair<std::string, std::string>>;

void printTable(std::ostream& out, std::string_view heading, const Table& rows) {
    constexpr std::size_t mostRows = 200;
    if (rows.empty()) {
        return;
    }
    const auto shown = std::span(rows).first(std::min(rows.size(), mostRows));
    std::size_t width = 0;
    for (const auto& row : shown) {
        width = std::max(width, shortened(row.first, 48).size());
    }
    out << heading << '\n';
    for (const auto& [name, text] : shown) {
        out << fmt::format("  {:<{}}  {}\n", shortened(name, 48), width, shortened(text, 160));
    }
    if (rows.size() > shown.size()) {
        out << fmt::format("  and {} more; --json lists all\n", groupedDigits(rows.size() - shown.size()));
    }
}

Table valueTable(const Graph& graph, const std::vector<ValueId>& values) {
    Table rows;
    for (const ValueId value : values) {
        rows.emplace_back(valueTitle(graph, value), typeText(graph[value].type));
    }
    return rows;
}

Table attributeTable(const Model& model, const Attributes& attributes) {
    Table rows;
    for (const Attribute& attribute : attributes) {
        rows.emplace_back(attribute.name, attributeText(model, attribute.value, 8));
    }
    return rows;
}

void printInfo(std::ostream& out, const Model& model, std::optional<GraphId> chosen) {
    const Summary summary = summarize(model, chosen);
    Table overview = overviewOf(model, summary);
    std::ranges::move(attributeTable(model, model.properties), std::back_inserter(overview));
    printTable(out, printable(model.fileName) + (chosen ? ", graph " + shortened(graphTitle(model, *chosen), 80) : ""),
               overview);
    printTable(out, "\nMetadata", attributeTable(model, model.metadata));
    const Graph& graph = model[chosen.value_or(mainGraph)];
    printTable(out, "\nInputs", valueTable(graph, graph.inputs));
    printTable(out, "\nOutputs", valueTable(graph, graph.outputs));

    Table operators;
    for (const OperatorCount& entry : summary.operators) {
        operators.emplace_back(entry.type, fmt::format("{:>{}}", groupedDigits(entry.count),
                                                       groupedDigits(summary.operators[0].count).size()));
    }
    printTable(out, "\nOperators", operators);
    Table graphs;
    for (std::size_t index = 0; !chosen && model.graphs.size() > 1 && index < model.graphs.size(); ++index) {
        const Graph& listed = model.graphs[index];
        graphs.emplace_back(fmt::format("@{} {}", index, listed.name),
                            fmt::format("{}, {}", nameOf(listed.kind), counted(listed.nodes.size(), "node")));
    }
    printTable(out, "\nGraphs", graphs);
}

int showInfo(const Invocation& call) {
    const ModelPtr model = loadOperand(call, 0);
    const std::optional<GraphId> graph = chosenGraph(call, *model);
    if (call.has(jsonOption)) {
        // Graphs refer to one another by position, so all are listed whichever is chosen.
        Json json = modelToJson(*model);
        putIfSet(json, "graph", graph ? Json(indexOf(*graph)) : Json());
        call.out << jsonText(json);
    } else {
        printInfo(call.out, *model, graph);
    }
    return Done;
}

}  // namespace

Command infoCommand() {
    return {"info",
            "FILE",
            "Describe a model: inputs, outputs, operators, parameters",
            {jsonOption, graphOption, formatOption},
            showInfo};
}

}  // namespace netloupe::cli
