#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/weights/reading_text.h"
#include "core/analysis/weights/weight_finder.h"
#include "core/model/titles.h"
#include "core/pages/attachment_rows.h"
#include "core/pages/page_parts.h"
#include "core/pages/pages.h"
#include "core/tensor/value_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

std::string_view roleOf(const Graph& graph, ValueId id) {
    if (graph[id].details->outer) {
        return "Outer value";
    }
    if (graph[id].tensor) {
        return "Stored tensor";
    }
    if (std::ranges::find(graph.inputs, id) != graph.inputs.end()) {
        return "Input";
    }
    return std::ranges::find(graph.outputs, id) != graph.outputs.end() ? "Output" : "Value";
}

void writeStorage(PageWriter& writer, const Tensor& tensor) {
    writer.textRow("elements", groupedDigits(tensor.elementCount()));
    writer.textRow("stored size", byteSize(tensor.storedBytes));
    writer.textRow("encoding", tensor.encoding);
    writer.textRow("data file", tensor.location);
    if (tensor.state != DataState::Present) {
        writer.row("data", alarming(tensor.problem.empty() ? "not in the file" : tensor.problem));
    }
}

void writeScales(PageWriter& writer, const Findings& findings, const Quantization& quantization) {
    try {
        for (const auto& [name, part] : {std::pair("scale", quantization.scales),
                                         {"zero point", quantization.zeroPoints},
                                         {"gain", quantization.gains},
                                         {"offset", quantization.offsets},
                                         {"codebook", quantization.codebook}}) {
            if (part && part->elementCount() > 1) {
                Tensor start = *part;
                start.shape = {static_cast<std::int64_t>(std::min<std::uint64_t>(part->elementCount(), 4))};
                const std::string leading = smallTensorText(start, 4).value_or("");
                const RichText all = PageParts(writer, findings).typeOf({.name = name, .tensor = part});
                writer.row(name, part->elementCount() <= 8
                                     ? all
                                     : all + lineBreak() + plain(leading.substr(0, leading.size() - 1) + ", …]"));
            }
        }
    } catch (const Error& error) {
        writer.wideRow(alarming(error.what()));
    }
}

void writeReadings(PageWriter& writer, const PageContext& context, const Place& place, const Value& definition) {
    constexpr std::size_t mostShown = 8;
    const Findings& findings = *context.findings;
    WeightFinder ownFinder(*findings.model, {}, findings.isComplete() ? findings.shapes : nullptr);
    const std::vector<Reading> readings = (context.weights != nullptr ? *context.weights : ownFinder).readingsOf(place);
    for (std::size_t index = 0; index < std::min(readings.size(), mostShown); ++index) {
        const LogicalWeight& weight = readings[index].weight;
        const bool isOneOfSeveral = readings.size() > 1;
        const char* subject = weight.quantization || weight.packing.empty() ? "Quantisation" : "How it is packed";
        writer.section(isOneOfSeveral ? fmt::format("{} {} of {}", subject, index + 1, readings.size()) : subject);
        writer.wideRow(weight.problem.empty() ? plain(formulaOf(weight)) : alarming(weight.problem));
        if (isOneOfSeveral) {
            NamedTensor target = NamedTensor::of(definition);
            target.reading = index + 1;
            writer.row("used by",
                       plain(usersText(*findings.model, readings[index]) + "  ") + linkTo("inspect", target));
        } else if (weight.problem.empty() && weight.inStoredOrder->elementCount() <= 8) {
            writer.textRow("real values", smallTensorText(*weight.inStoredOrder, 8).value_or(""));
        }
        if (weight.quantization) {
            writeScales(writer, findings, *weight.quantization);
        }
    }
    if (const Quantization* noted = definition.details->quantization.get(); noted != nullptr && readings.empty()) {
        writer.section("Quantisation");
        writer.wideRow(plain(formulaOf({.quantization = definition.details->quantization})));
        writeScales(writer, findings, *noted);
    }
}

}  // namespace

Page valuePage(const PageContext& context, GraphId graphId, ValueId id) {
    const Findings& findings = *context.findings;
    PageWriter writer(context.unfolded);
    const Model& model = *findings.model;
    const Graph& graph = model[graphId];
    const Value& value = graph[id];
    const Value& definition = model.definitionOf(value);
    PageParts parts(writer, findings);
    writer.title(plain(roleOf(graph, id)));
    writer.textRow("name", value.name);
    writer.row("type", findings.shapes->typeOf(value).isKnown() ? parts.typeOf(value) : faint("unknown"));
    writer.textRow("stored type", findings.shapes->isInferred(value) ? typeText(*value.type) : "");
    writer.textRow("index", fmt::format("@{}", indexOf(id)));
    writer.textRow("description", value.details->description);
    if (value.details->outer) {
        writer.row("defined as", parts.valueLink(value.details->outer->graph, value.details->outer->value) +
                                     faint(" in " + graphTitle(model, value.details->outer->graph)));
    }
    if (definition.tensor) {
        writeStorage(writer, *definition.tensor);
    }
    writeReadings(writer, context, Place::of(graphId, id), definition);
    parts.warnings(Place::of(graphId, id));
    writeAttachments(writer, context, graphId, {}, std::array{id});

    const auto writeNode = [&](GraphId within, NodeId node) {
        writer.row(parts.nodeLink(within, node), plain(nodeTitle(model[within], node)));
    };
    writer.section("Producer");
    if (definition.producer != noNode) {
        writeNode(value.details->outer ? value.details->outer->graph : graphId, definition.producer);
    }
    writer.section("Consumers");
    writer.rows("Consumers", value.consumers.size(), [&](std::size_t i) { writeNode(graphId, value.consumers[i]); });
    parts.attributes("Metadata", value.details->metadata);
    return std::move(writer).finish();
}

}  // namespace netloupe
