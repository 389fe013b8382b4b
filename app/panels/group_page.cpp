#include <algorithm>

#include "app/panels/page_parts.h"
#include "app/panels/pages.h"
#include "core/text/display_text.h"

namespace netloupe {

void writeGroupPage(PageWriter& writer, const Findings& findings, GraphId graphId, const GroupTree& tree, GroupId id) {
    const Graph& graph = (*findings.model)[graphId];
    const Group& group = tree[id];
    writer.title(PageWriter::text(group.title()),
                 PageWriter::text(group.repeats == 0     ? "Group"
                                  : tree.modules.empty() ? "Blocks with the same operators, wiring and weight shapes"
                                                         : "Modules with the same tensor names and shapes"));
    writer.textRow("path", tree.pathOf(id));
    writer.textRow(std::string(tree.memberNoun()), groupedDigits(group.memberCount));
    writer.textRow("parameters", groupedDigits(group.parameters));

    const std::vector<bool> within = tree.membersWithin(id);
    PageParts parts(writer, findings);
    if (!tree.modules.empty()) {
        std::vector<ValueId> tensors;
        for (const Module& module : tree.modules) {
            for (const Module::Entry& entry : module.tensors) {
                if (within[indexOf(entry.value)]) {
                    tensors.push_back(entry.value);
                }
            }
        }
        parts.values("Tensors", graphId, tensors);
        return;
    }
    std::vector<ValueId> inputs;
    std::vector<ValueId> outputs;
    for (std::size_t index = 0; index < graph.values.size(); ++index) {
        const Value& value = graph.values[index];
        const bool madeWithin = value.producer != noNode && within[indexOf(value.producer)];
        if (!value.tensor && std::ranges::any_of(value.consumers, [&](NodeId consumer) {
                return within[indexOf(consumer)] != madeWithin;
            })) {
            (madeWithin ? outputs : inputs).push_back(idAt<ValueId>(index));
        }
    }
    std::ranges::copy_if(graph.outputs, std::back_inserter(outputs), [&](ValueId output) {
        return graph[output].producer != noNode && within[indexOf(graph[output].producer)];
    });

    Cost total;
    for (std::size_t node = 0; findings.isComplete() && node < within.size(); ++node) {
        total += within[node] ? findings.costs[indexOf(graphId)][node] : Cost();
    }
    parts.cost(total);
    parts.values("Inputs", graphId, inputs);
    parts.values("Outputs", graphId, outputs);
    parts.operators(countOperators(std::span(&graph, 1), &within));
}

}  // namespace netloupe
