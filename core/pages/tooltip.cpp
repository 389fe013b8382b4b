#include "core/pages/tooltip.h"

#include "core/layers/layer_facts.h"
#include "core/model/titles.h"
#include "core/pages/deployment_listings.h"
#include "core/pages/shape_notes.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

std::string valueTooltip(const Scene& scene, ValueId id) {
    const Value& value = scene.graph()[id];
    const std::string type = shortened(typeText(scene.shapes->typeOf(value)), 80);
    const std::string note = shapeNote(*scene.shapes, value);
    const std::string mark = note.empty() ? "" : "  (" + note + ")";
    return shortened(valueTitle(scene.graph(), id), 100) + "  " + type + mark;
}

std::string valuesTooltip(const Scene& scene, std::span<const ValueId> values) {
    constexpr std::size_t mostListed = 8;
    std::string text;
    for (std::size_t i = 0; i < std::min(values.size(), mostListed); ++i) {
        text += (i > 0 ? "\n" : "") + valueTooltip(scene, values[i]);
    }
    if (values.size() > mostListed) {
        text += "\nand " + groupedDigits(values.size() - mostListed) + " more";
    }
    return text;
}

std::string layerTooltip(const Scene& scene, const Box& box) {
    const Layer& layer = (*scene.layers)[box.layer];
    std::string text = shortened(layerName(scene.graph(), layer), 120) + '\n' + counted(layer.nodes.size(), "operator");
    if (box.marks > 0) {
        text += ", and " + groupedDigits(box.marks) + " on shapes and constants";
    }
    return text + (box.kind == BoxKind::Frame ? "\nDouble-click to close" : "\nDouble-click to open");
}

std::string boxTooltip(const Scene& scene, const Box& box, Index row) {
    if (box.group != rootGroup) {
        const char* hint = box.kind == BoxKind::Group ? "\nClick to open" : "\nClick to close";
        return shortened(scene.groups->pathOf(box.group), 120) + hint;
    }
    if (row != noIndex && box.rows[row].value != noValue) {
        return valueTooltip(scene, box.rows[row].value);
    }
    if (box.layer != noLayer) {
        return layerTooltip(scene, box);
    }
    if (!box.bundle.empty()) {
        return valuesTooltip(scene, box.bundle);
    }
    if (box.kind != BoxKind::Node) {
        return valueTooltip(scene, box.value);
    }
    const Graph& graph = scene.graph();
    return shortened(graph[box.node].shownType(), 60) + '\n' + shortened(nodeTitle(graph, box.node), 120);
}

}  // namespace

std::string tooltipFor(const Scene& scene, const Hit& hit, const Recording* recording) {
    if (hit.edge != noIndex) {
        const IdList<ValueId>& values = scene.edges[hit.edge].values;
        const bool mayBeRecorded = recording != nullptr && recording->model == scene.model && values.size() == 1;
        const RecordedValue* recorded = mayBeRecorded ? recording->find(Place::of(scene.graphId, values[0])) : nullptr;
        return valuesTooltip(scene, values) +
               (recorded != nullptr ? "\nrecorded: " + recordedRangeText(*recorded) : "");
    }
    return hit.box != noIndex ? boxTooltip(scene, scene.boxes[hit.box], hit.row) : std::string();
}

}  // namespace netloupe
