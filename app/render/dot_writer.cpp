#include <fmt/format.h>

#include "app/render/qt_types.h"
#include "app/render/writers.h"

namespace netloupe {
namespace {

/// In a label Graphviz expands both backslash codes and HTML entities.
std::string escapedForDot(std::string_view text) {
    return toQt(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").toStdString();
}

void writeBoxes(std::ostream& out, const ExportTask& task, const Buckets& members, Index frame) {
    const Theme& theme = *task.options.theme;
    for (const Index index : members[frame]) {
        const Box& box = task.scene.boxes[index];
        std::string label = escapedForDot(box.title);
        if (box.kind == BoxKind::Frame) {
            out << fmt::format("subgraph cluster{} {{\nlabel=\"{}\"\n", index, label);
            writeBoxes(out, task, members, index);
            out << "}\n";
            continue;
        }
        for (const Row& row : box.rows) {
            label += "\\n" + escapedForDot(row.label + ' ' + row.text);
        }
        label += box.footer->empty() ? "" : "\\n" + escapedForDot(*box.footer);
        const CardColors& colors = box.isCard() ? theme.of(box.category) : theme.pill;
        out << fmt::format("n{} [label=\"{}\" fillcolor=\"{}\" fontcolor=\"{}\"]\n", index, label,
                           colors.fill.name().toStdString(), colors.text.name().toStdString());
    }
}

}  // namespace

void writeDot(const ExportTask& task, std::ostream& out) {
    const Scene& scene = task.scene;
    const Theme& theme = *task.options.theme;
    const auto isIncluded = [&](Index box) {
        return scene.boxes[box].kind != BoxKind::Connector && scene.boxes[box].rect.intersects(task.area);
    };
    const Index top = countOf(scene.boxes);
    const Buckets members(
        top + 1, top, [&](Index box) { return isIncluded(box) ? std::min(scene.boxes[box].parent, top) : noIndex; });
    const char* direction = scene.options.direction == Direction::Down ? "TB" : "LR";
    const std::string background = task.options.isTransparent ? "transparent" : theme.canvas.name().toStdString();
    out << fmt::format(
        "digraph model {{\ngraph [rankdir={0} bgcolor=\"{1}\" color=\"{2}\" fontcolor=\"{3}\" fontname=Helvetica "
        "labeljust=l]\n"
        "node [shape=box style=\"rounded,filled\" color=\"{2}\" fontname=Helvetica fontsize=11]\n"
        "edge [color=\"{2}\" fontcolor=\"{3}\" fontname=Helvetica fontsize=9]\n",
        direction, background, theme.edge.name().toStdString(), theme.faintText.name().toStdString());
    writeBoxes(out, task, members, top);
    for (const Edge& edge : scene.edges) {
        if (isIncluded(edge.from) && isIncluded(edge.to)) {
            const std::string label = edge.label->empty() ? "" : " [label=\"" + escapedForDot(*edge.label) + "\"]";
            out << fmt::format("n{} -> n{}{}\n", edge.from, edge.to, edge.isControl ? " [style=dashed]" : label);
        }
    }
    out << "}\n";
}

}  // namespace netloupe
