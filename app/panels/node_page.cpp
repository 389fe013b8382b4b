#include <fmt/format.h>

#include "app/panels/page_parts.h"
#include "app/panels/pages.h"
#include "core/text/display_text.h"
#include "formats/registry.h"

namespace netloupe {
namespace {

class NodePage {
public:
    NodePage(PageWriter& writer, const Findings& findings, GraphId graph, NodeId node)
        : writer_(writer),
          parts_(writer, findings),
          findings_(findings),
          model_(*findings.model),
          graphId_(graph),
          nodeId_(node),
          node_(model_[graph][node]) {}

    void write() {
        writer_.title(writer_.swatch(node_.category) + PageWriter::text(node_.shownType()),
                      PageWriter::text(node_.info != nullptr ? node_.info->summary : ""));
        writer_.textRow("name", node_.name);
        writer_.textRow("stored type", node_.shownType() != node_.type ? node_.type : "");
        writer_.textRow("domain", node_.domain);
        writer_.textRow("scope", node_.scope);
        writer_.textRow("index", fmt::format("@{}", indexOf(nodeId_)));
        writer_.textRow("fused activation", node_.fusedActivation);
        writer_.textRow("description", node_.description);
        if (node_.calls) {
            writer_.row("calls", parts_.graphLink(*node_.calls));
        }
        if (findings_.isComplete()) {
            const Cost& cost = findings_.costs[indexOf(graphId_)][indexOf(nodeId_)];
            writer_.textRow("parameters", cost.parameters > 0 ? groupedDigits(cost.parameters) : "");
            parts_.cost(cost.withoutActivations > 0 && cost.withoutMacs + cost.macs + cost.timed == 0 ? Cost() : cost);
        }
        parts_.warnings(Place::of(graphId_, nodeId_));
        parts_.attributes("Attributes", node_.attributes);
        writeUnsetDefaults();
        writePorts("Inputs", node_.inputs, node_.inputPorts, &NodePage::sourceOf);
        writePorts("Used by its subgraphs", node_.implicitInputs, {}, &NodePage::sourceOf);
        writePorts("Outputs", node_.outputs, node_.outputPorts, &NodePage::targetsOf);
        writeHelp();
        parts_.attributes("Metadata", node_.metadata);
    }

private:
    void writeUnsetDefaults() {
        for (const AttributeInfo& attribute :
             node_.info != nullptr ? std::span(node_.info->attributes) : std::span<const AttributeInfo>()) {
            if (!attribute.defaultText.empty() && findAttribute(node_.attributes, attribute.name) == nullptr) {
                writer_.row(attribute.name,
                            writer_.faint(PageWriter::text(fmt::format("{}  (default)", attribute.defaultText))));
            }
        }
    }

    void writeHelp() {
        if (node_.info == nullptr) {
            return;
        }
        const OperatorInfo& info = *node_.info;
        writer_.section(info.since > 0 ? fmt::format("Signature since operator set {}", info.since) : "Signature");
        const std::string results = info.outputs.empty() ? "" : " → " + portList(info.outputs);
        writer_.wideRow(PageWriter::text(fmt::format("{}({}){}", info.type, portList(info.inputs), results)));
        std::vector<std::string> attributes;
        attributes.reserve(info.attributes.size());
        for (const AttributeInfo& attribute : info.attributes) {
            attributes.push_back(
                fmt::format("{}: {}{}", attribute.name, attribute.type, attribute.required ? ", required" : ""));
        }
        writer_.textRow("attributes", fmt::format("{}", fmt::join(attributes, "\n")));
        if (const Format* format = formatWithId(model_.format); format != nullptr && format->referenceFor != nullptr) {
            writer_.wideRow(
                writer_.link(fmt::format("{} reference", format->name), Reference{format->referenceFor(info)}) +
                writer_.faint(PageWriter::text("  opens your browser")));
        }
    }

    static std::string portList(const std::vector<PortInfo>& ports) {
        std::vector<std::string> names;
        names.reserve(ports.size());
        for (const PortInfo& port : ports) {
            names.push_back(fmt::format("{}{}", port.name, port.variadic ? "…" : port.optional ? "?" : ""));
        }
        return fmt::format("{}", fmt::join(names, ", "));
    }

    void writePorts(const std::string& heading, const std::vector<ValueId>& values, std::span<const Port> ports,
                    Html (NodePage::*otherEnd)(ValueId)) {
        writer_.section(heading);
        writer_.rows(heading, values.size(), [&](std::size_t i) {
            const std::string port = portLabel(ports, i);
            Html content = writer_.faint(PageWriter::text("omitted"));
            if (values[i] != noValue) {
                content = parts_.valueLink(graphId_, values[i]);
                for (const Html& line : {parts_.typeOf(model_[graphId_][values[i]]), (this->*otherEnd)(values[i])}) {
                    content = line.isEmpty() ? content : content + PageWriter::lineBreak() + line;
                }
            }
            writer_.row(port.empty() ? std::to_string(i) : port, content);
        });
    }

    Html sourceOf(ValueId id) {
        const Value& value = model_[graphId_][id];
        const Value& definition = model_.definitionOf(value);
        if (definition.producer == noNode || definition.tensor) {
            return {};
        }
        return writer_.faint(PageWriter::text(value.outer ? "from the outer " : "from ")) +
               parts_.nodeLink(value.outer ? value.outer->graph : graphId_, definition.producer);
    }

    Html targetsOf(ValueId id) {
        constexpr std::size_t mostShown = 4;
        const std::vector<NodeId>& consumers = model_[graphId_][id].consumers;
        Html line;
        for (std::size_t i = 0; i < std::min(consumers.size(), mostShown); ++i) {
            line =
                line + writer_.faint(PageWriter::text(i == 0 ? "to " : ", ")) + parts_.nodeLink(graphId_, consumers[i]);
        }
        if (consumers.size() > mostShown) {
            line = line + writer_.faint(PageWriter::text(" and ")) +
                   writer_.link(groupedDigits(consumers.size() - mostShown) + " more", Place::of(graphId_, id));
        }
        return line;
    }

    PageWriter& writer_;
    PageParts parts_;
    const Findings& findings_;
    const Model& model_;
    GraphId graphId_;
    NodeId nodeId_;
    const Node& node_;
};

}  // namespace

void writeNodePage(PageWriter& writer, const Findings& findings, GraphId graph, NodeId node) {
    NodePage(writer, findings, graph, node).write();
}

}  // namespace netloupe
