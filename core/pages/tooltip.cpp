#include "core/pages/tooltip.h"

#include "core/model/titles.h"
#include "core/text/display_text.h"

namespace netloupe {

std::string tooltipFor(const Scene& scene, const Hit& hit) {
    constexpr std::size_t mostListed = 8;
    const Graph& graph = scene.graph();
    const auto describe = [&](ValueId value) {
        return shortened(valueTitle(graph, value), 100) + "  " +
               shortened(typeText(scene.shapes->typeOf(graph[value])), 80) +
               (scene.shapes->isInferred(graph[value]) ? "  (inferred)" : "");
    };
    if (hit.edge != noIndex) {
        std::string text;
        const std::vector<ValueId>& values = scene.edges[hit.edge].values;
        for (std::size_t i = 0; i < std::min(values.size(), mostListed); ++i) {
            text += (i > 0 ? "\n" : "") + describe(values[i]);
        }
        return values.size() > mostListed ? text + "\nand " + groupedDigits(values.size() - mostListed) + " more"
                                          : text;
    }
    if (hit.box == noIndex) {
        return {};
    }
    const Box& box = scene.boxes[hit.box];
    if (box.group != rootGroup) {
        return shortened(scene.groups->pathOf(box.group), 120) +
               (box.kind == BoxKind::Group ? "\nClick to open" : "\nClick to close");
    }
    if (hit.row != noIndex && box.rows[hit.row].value != noValue) {
        return describe(box.rows[hit.row].value);
    }
    return box.kind == BoxKind::Node
               ? shortened(graph[box.node].shownType(), 60) + '\n' + shortened(nodeTitle(graph, box.node), 120)
               : describe(box.value);
}

}  // namespace netloupe
