#include "app/reports/part_text.h"

#include <fmt/format.h>

#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {

void writePartText(std::ostream& out, const Findings& findings, const Part& part, std::size_t mostOfEach) {
    const Graph& graph = (*findings.model)[part.graph];
    const auto writeValues = [&](std::string_view label, std::span<const ValueId> values) {
        for (const ValueId value : values.first(std::min(values.size(), mostOfEach))) {
            const std::string name = part.newNames.contains(value) ? part.newNames.at(value) : valueTitle(graph, value);
            out << fmt::format("  {:<6}  {}  {}\n", label, shortened(name, 200),
                               printable(typeText(findings.shapes->typeOf(graph[value]))));
        }
        if (values.size() > mostOfEach) {
            out << fmt::format("  and {} more\n", values.size() - mostOfEach);
        }
    };
    out << counted(part.nodes.size(), "node") << '\n';
    writeValues("input", part.inputs);
    writeValues("output", part.outputs);
}

}  // namespace netloupe
