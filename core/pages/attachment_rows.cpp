#include "core/pages/attachment_rows.h"

#include <algorithm>

#include "core/model/titles.h"
#include "core/pages/deployment_listings.h"
#include "core/tensor/statistics_text.h"

namespace netloupe {
namespace {

constexpr std::size_t mostAttachedRows = 8;

void writeRecorded(PageWriter& writer, const Recording& recording, GraphId graph, std::span<const ValueId> values) {
    for (const ValueId id : values.first(std::min(values.size(), mostAttachedRows))) {
        const RecordedValue* value = recording.find(Place::of(graph, id));
        if (value == nullptr) {
            continue;
        }
        writer.section(values.size() == 1 ? "Recorded" : "Recorded: " + shortened(recording.nameOf(*value), 40));
        writer.row("type", plain(typeText(value->tensor->type()) + "  ") +
                               linkTo("inspect", NamedTensor{recording.nameOf(*value), value->tensor}));
        if (value == recording.firstWithNan() || value == recording.firstWithInfinity()) {
            writer.wideRow(alarming(value == recording.firstWithNan() ? "The first NaN of the run is here."
                                                                      : "The first infinity of the run is here."));
        }
        if (!value->problem.empty()) {
            writer.wideRow(alarming(value->problem));
        }
        for (const auto& [label, text] : value->statistics ? describeStatistics(*value->statistics) : LabelledTexts()) {
            writer.textRow(label, text);
        }
    }
}

void writeNodeData(PageWriter& writer, const NodeData& data, GraphId graph, std::span<const NodeId> nodes) {
    std::size_t written = 0;
    for (const NodeId node : nodes) {
        const NodeData::Row* row = data.rowOf(Place::of(graph, node));
        if (row == nullptr || ++written > mostAttachedRows) {
            continue;
        }
        writer.section(nodes.size() == 1 ? "Node data"
                                         : "Node data: " + shortened((*data.model)[graph][node].shownType(), 40));
        for (std::size_t column = 0; column < data.columns.size(); ++column) {
            writer.textRow(data.columns[column].title, row->cells[column].text);
        }
    }
}

void writeLacks(PageWriter& writer, const Support& support, GraphId graph, std::span<const NodeId> nodes) {
    Tally lacking;
    for (const NodeId node : nodes) {
        if (support.isUnsupported[indexOf(graph)][indexOf(node)]) {
            ++lacking[(*support.model)[graph][node].shownType()];
        }
    }
    if (!lacking.empty()) {
        writer.section("Target");
        writer.row("cannot run", alarming(tallyText(lacking)));
    }
}

}  // namespace

void writeAttachments(PageWriter& writer, const PageContext& context, GraphId graph, std::span<const NodeId> nodes,
                      std::span<const ValueId> results) {
    // After a reload, they can be about another version for a moment.
    const auto isCurrent = [&](const auto& attached) { return attached && attached->model == context.findings->model; };
    if (isCurrent(context.attachments.support)) {
        writeLacks(writer, *context.attachments.support, graph, nodes);
    }
    if (isCurrent(context.attachments.nodeData)) {
        writeNodeData(writer, *context.attachments.nodeData, graph, nodes);
    }
    if (isCurrent(context.attachments.recording)) {
        writeRecorded(writer, *context.attachments.recording, graph, results);
    }
}

}  // namespace netloupe
