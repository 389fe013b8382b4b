#include <algorithm>

#include "core/layers/layer_title.h"
#include "core/model/titles.h"
#include "core/pages/attachment_rows.h"
#include "core/pages/page_parts.h"
#include "core/pages/pages.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

void writeWeights(PageWriter& writer, PageParts& parts, const Graph& graph, GraphId id,
                  const std::vector<LayerWeight>& weights) {
    writer.section("Weights");
    writer.rows("Weights", weights.size(), [&](std::size_t i) {
        const LayerWeight& weight = weights[i];
        writer.row(roleNames()[indexOf(weight.role)],
                   parts.valueLink(id, weight.value) + lineBreak() + parts.typeOf(graph[weight.value]));
    });
}

void writeNodes(PageWriter& writer, const std::string& heading, const Graph& graph, GraphId id,
                std::span<const NodeId> nodes) {
    writer.section(heading);
    writer.rows(heading, nodes.size(), [&](std::size_t i) {
        const Node& node = graph[nodes[i]];
        writer.row(swatch(node.op->category) + plain(node.shownType()),
                   linkTo(nodeOrResultTitle(graph, nodes[i]), Place::of(id, nodes[i])));
    });
}

}  // namespace

Page layerPage(const PageContext& context, GraphId graphId, const Layers& layers, LayerId id) {
    const Findings& findings = *context.findings;
    const Graph& graph = (*findings.model)[graphId];
    const Layer& layer = layers[id];
    LayerFacts facts(*findings.model, graphId, layers, findings.shapes);
    const std::vector<LayerWeight> weights = facts.weightsOf(id);
    PageWriter writer(context.unfolded);
    PageParts parts(writer, findings);
    writer.title(swatch(categoryOf(graph, layer)) + plain(layerTitle(facts, id, weights)),
                 plain("A layer of " + counted(layer.nodes.size(), "operator")));
    writer.textRow("name", layerName(graph, layer));
    writer.textRow("class", moduleNameOf(graph, layer).empty() ? "" : graph[layer.main()].details->moduleClass);
    writer.textRow("precision", facts.precisionOf(id, weights));

    Cost total;
    std::vector<NodeId> helpers;
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
        if (layers.layerOfNode[node] != id) {
            continue;
        }
        total += findings.isComplete() ? findings.costs[indexOf(graphId)][node] : Cost();
        if (layers.helpers[node]) {
            helpers.push_back(idAt<NodeId>(node));
        }
    }
    writer.textRow("parameters", total.parameters > 0 && (!weights.empty() || layer.nodes.size() == 1)
                                     ? groupedDigits(total.parameters)
                                     : "");
    parts.cost(total);
    std::ranges::for_each(layer.nodes, [&](NodeId node) { parts.warnings(Place::of(graphId, node)); });
    writeAttachments(writer, context, graphId, layer.nodes, facts.outputsOf(id));
    parts.values("Inputs", graphId, facts.inputsOf(id));
    parts.values("Outputs", graphId, facts.outputsOf(id));
    writeWeights(writer, parts, graph, graphId, weights);

    // In a pattern, the attributes of any one node say little.
    if (const Node& main = graph[layer.main()]; kindOf(main) == layer.parts[0].kind) {
        parts.setAttributes(main);
    }
    writeNodes(writer, "Operators", graph, graphId, layer.nodes);
    writeNodes(writer, "On shapes and constants", graph, graphId, helpers);
    return std::move(writer).finish();
}

}  // namespace netloupe
