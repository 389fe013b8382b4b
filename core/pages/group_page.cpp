#include <algorithm>

#include "core/pages/page_parts.h"
#include "core/pages/pages.h"
#include "core/text/display_text.h"

namespace netloupe {

namespace {

void writeTensors(PageParts& parts, GraphId graph, const GroupTree& tree, const std::vector<bool>& within) {
    std::vector<ValueId> tensors;
    for (const Module& module : tree.modules) {
        for (const Module::Entry& entry : module.tensors) {
            if (within[indexOf(entry.value)]) {
                tensors.push_back(entry.value);
            }
        }
    }
    parts.values("Tensors", graph, tensors);
}

void writeEnds(PageParts& parts, const Graph& graph, GraphId id, const std::vector<bool>& within) {
    const std::vector<bool> isOutput = graph.marksFor(graph.outputs);
    std::vector<ValueId> inputs;
    std::vector<ValueId> outputs;
    for (std::size_t index = 0; index < graph.values.size(); ++index) {
        const Value& value = graph.values[index];
        const bool madeWithin = value.producer != noNode && within[indexOf(value.producer)];
        const auto crosses = [&](NodeId consumer) { return within[indexOf(consumer)] != madeWithin; };
        if ((madeWithin && isOutput[index]) || (!value.tensor && std::ranges::any_of(value.consumers, crosses))) {
            (madeWithin ? outputs : inputs).push_back(idAt<ValueId>(index));
        }
    }
    parts.values("Inputs", id, inputs);
    parts.values("Outputs", id, outputs);
}

}  // namespace

Page bundlePage(const PageContext& context, GraphId graph, std::span<const ValueId> values) {
    PageWriter writer(context.unfolded);
    writer.title(plain(counted(values.size(), "value")), plain("Their names differ only from the first number on."));
    PageParts(writer, *context.findings).values("Values", graph, values);
    return std::move(writer).finish();
}

Page groupPage(const PageContext& context, GraphId graphId, const GroupTree& tree, GroupId id) {
    const Findings& findings = *context.findings;
    PageWriter writer(context.unfolded);
    const Graph& graph = (*findings.model)[graphId];
    const Group& group = tree[id];
    writer.title(plain(group.title()), plain(group.repeats == 0 ? "Group" : tree.members.stackDescription()));
    writer.textRow("path", tree.pathOf(id));
    writer.textRow("class", group.moduleClass);
    writer.textRow(group.repeats > 0 ? "each holds" : "holds", group.content);
    writer.textRow("layers", tree.isOverLayers ? groupedDigits(group.unitCount) : "");
    writer.textRow(std::string(tree.members.noun()) + 's', groupedDigits(group.memberCount));
    writer.textRow("parameters", groupedDigits(group.parameters));

    const std::vector<bool> within = tree.membersWithin(id);
    Cost total;
    for (std::size_t member = 0; findings.isComplete() && member < within.size(); ++member) {
        total += within[member] ? findings.costs[indexOf(graphId)][member] : Cost();
    }
    PageParts parts(writer, findings);
    parts.cost(total);
    writeTensors(parts, graphId, tree, within);
    writeEnds(parts, graph, graphId, within);
    parts.operators(countOperators(std::span(&graph, 1), &within));
    return std::move(writer).finish();
}

}  // namespace netloupe
