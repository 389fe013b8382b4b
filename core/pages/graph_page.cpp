#include "core/analysis/summary.h"
#include "core/model/titles.h"
#include "core/pages/deployment_totals.h"
#include "core/pages/overview.h"
#include "core/pages/page_parts.h"
#include "core/pages/pages.h"
#include "core/pages/shape_notes.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

void writeModelFacts(PageWriter& writer, const Findings& findings, const Summary& summary) {
    const Model& model = *findings.model;
    writer.title(plain(model.fileName));
    for (const auto& [label, text] : overviewOf(model, summary)) {
        writer.textRow(label, text);
    }
    if (findings.isComplete()) {
        PageParts(writer, findings).cost(totalOf(findings.costs[0]));
        for (const auto& [label, text] : DeploymentTotals(findings, std::nullopt).texts()) {
            writer.textRow(label, text);
        }
    }
    writer.textRow("graph", model[mainGraph].name);
    writer.textRow("graph description", model[mainGraph].description);
}

void writeGraphFacts(PageWriter& writer, const Findings& findings, GraphId id, const Summary& summary) {
    const Model& model = *findings.model;
    const Graph& graph = model[id];
    PageParts parts(writer, findings);
    writer.title(plain(graphTitle(model, id)),
                 plain(std::string(nameOf(graph.kind)) + " @" + std::to_string(indexOf(id))));
    if (graph.parent) {
        writer.row("within", graph.parent->node == noNode ? parts.graphLink(graph.parent->graph)
                                                          : parts.nodeLink(graph.parent->graph, graph.parent->node));
    }
    writer.textRow("description", graph.description);
    writer.textRow("nodes", summary.nodes > 0 ? groupedDigits(summary.nodes) : "");
    writer.textRow("parameters", groupedDigits(summary.parameters));
    if (findings.isComplete()) {
        parts.cost(totalOf(findings.costs[indexOf(id)]));
    }
    if (findings.isComplete() && graph.isReconstructed) {
        for (const auto& [label, text] : DeploymentTotals(findings, id).texts()) {
            writer.textRow(label, text);
        }
    }
}

void writeOpenSizes(PageWriter& writer, const Findings& findings) {
    const std::vector<OpenSize>& sizes = findings.shapes->openSizes;
    writer.section("Sizes that depend on data");
    writer.rows("Open sizes", sizes.size(), [&](std::size_t i) {
        writer.row(linkTo(sizes[i].name, sizes[i].origin),
                   plain(openSizeText(*findings.model, *findings.shapes, sizes[i])));
    });
}

}  // namespace

Page graphPage(const PageContext& context, GraphId id) {
    const Findings& findings = *context.findings;
    PageWriter writer(context.unfolded);
    const Model& model = *findings.model;
    const Graph& graph = model[id];
    const bool whole = id == mainGraph;
    const Summary summary = summarize(model, whole ? std::nullopt : std::optional(id));
    PageParts parts(writer, findings);
    if (whole) {
        writeModelFacts(writer, findings, summary);
        parts.warnings(std::nullopt);
    } else {
        writeGraphFacts(writer, findings, id, summary);
    }
    parts.values("Inputs", id, graph.inputs);
    parts.values("Outputs", id, graph.outputs);
    parts.attributes("Attributes", graph.attributes);
    if (whole) {
        writeOpenSizes(writer, findings);
        parts.attributes("Properties", model.properties);
        parts.attributes("Metadata", model.metadata);
    }
    parts.attributes("Graph metadata", graph.metadata);
    parts.operators(summary.operators);
    writer.section("Other graphs");
    writer.rows("Graphs", whole ? model.graphs.size() - 1 : 0,
                [&](std::size_t i) { writer.wideRow(parts.graphLink(idAt<GraphId>(i + 1))); });
    return std::move(writer).finish();
}

}  // namespace netloupe
