#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/model/meaning.h"
#include "core/pages/attachment_rows.h"
#include "core/pages/page_parts.h"
#include "core/pages/pages.h"
#include "core/tensor/range_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

class NodePage {
public:
    NodePage(const PageContext& context, GraphId graph, NodeId node)
        : context_(context),
          findings_(*context.findings),
          writer_(context.unfolded),
          parts_(writer_, findings_),
          model_(*findings_.model),
          graphId_(graph),
          nodeId_(node),
          node_(model_[graph][node]) {}

    Page write() && {
        writer_.title(swatch(node_.op->category) + plain(node_.shownType()),
                      plain(node_.op->info != nullptr ? node_.op->info->summary : ""));
        writer_.textRow("name", node_.name);
        writer_.textRow("fused activation", node_.op->fusedActivation);
        if (node_.details->calls) {
            writer_.row("calls", parts_.graphLink(*node_.details->calls));
        }
        parts_.warnings(Place::of(graphId_, nodeId_));
        writeAttachments(writer_, context_, graphId_, std::array{nodeId_}, node_.outputs);
        const std::vector<bool> areWeights = weightInputs();
        writeInputs("Inputs", areWeights, false);
        writePorts("Outputs", node_.outputs, node_.op->outputPorts, &NodePage::targetsOf);
        writeInputs("Weights", areWeights, true);
        parts_.setAttributes(node_);
        writePorts("Used by its subgraphs", node_.details->implicitInputs, {}, &NodePage::sourceOf);
        writePorts("Waits for", node_.details->controlInputs, {}, &NodePage::sourceOf);
        writeCost();
        parts_.defaultAttributes(node_);
        writeRecord();
        writeHelp();
        parts_.attributes("Metadata", node_.details->metadata);
        return std::move(writer_).finish();
    }

private:
    /// A few stored numbers, such as a new shape, are no weight unless their role says so.
    std::vector<bool> weightInputs() const {
        constexpr std::uint64_t mostOfSetting = 8;
        constexpr std::array learned{InputRole::Weight, InputRole::RecurrentWeight, InputRole::Bias, InputRole::Mean,
                                     InputRole::Variance};
        const std::vector<InputRole> roles = rolesOf(node_);
        std::vector<bool> areWeights(roles.size());
        for (std::size_t i = 0; i < roles.size(); ++i) {
            if (node_.inputs[i] != noValue) {
                const TensorPtr& tensor = model_.definitionOf(model_[graphId_][node_.inputs[i]]).tensor;
                areWeights[i] =
                    tensor && (tensor->elementCount() > mostOfSetting || std::ranges::count(learned, roles[i]) > 0);
            }
        }
        return areWeights;
    }

    void writeInputs(const std::string& heading, const std::vector<bool>& areWeights, bool wanted) {
        std::vector<std::size_t> positions;
        for (std::size_t position = 0; position < areWeights.size(); ++position) {
            if (areWeights[position] == wanted) {
                positions.push_back(position);
            }
        }
        writer_.section(heading);
        writer_.rows(heading, positions.size(), [&](std::size_t i) {
            const std::size_t position = positions[i];
            const RichText content = portContent(node_.inputs[position], &NodePage::sourceOf);
            writePort(node_.op->inputPorts, position,
                      inputEndsRange(node_, position) ? withEndsInWords(content) : content);
        });
    }

    void writeCost() {
        if (!findings_.isComplete()) {
            return;
        }
        const Cost& cost = findings_.costs[indexOf(graphId_)][indexOf(nodeId_)];
        writer_.section("Cost");
        writer_.textRow("parameters", cost.parameters > 0 ? groupedDigits(cost.parameters) : "");
        const bool saysNothing = cost.withoutActivations > 0 && cost.withoutMacs + cost.macs + cost.timed == 0;
        if (!saysNothing) {
            parts_.cost(cost);
        }
    }

    void writeRecord() {
        writer_.section("In the file");
        writer_.textRow("stored type", node_.shownType() != node_.op->type ? node_.op->type : "");
        writer_.textRow("domain", node_.op->domain);
        writer_.textRow("scope", *node_.scope);
        writer_.textRow("index", fmt::format("@{}", indexOf(nodeId_)));
        writer_.textRow("description", node_.details->description);
    }

    void writeHelp() {
        if (node_.op->info == nullptr) {
            return;
        }
        const OperatorInfo& info = *node_.op->info;
        writer_.section(info.since > 0 ? fmt::format("Signature since operator set {}", info.since) : "Signature");
        const std::string results = info.outputs.empty() ? "" : " → " + portList(info.outputs);
        writer_.wideRow(plain(fmt::format("{}({}){}", info.type, portList(info.inputs), results)));
        std::vector<std::string> attributes;
        attributes.reserve(info.attributes.size());
        for (const AttributeInfo& attribute : info.attributes) {
            attributes.push_back(
                fmt::format("{}: {}{}", attribute.name, attribute.type, attribute.required ? ", required" : ""));
        }
        writer_.textRow("attributes", fmt::format("{}", fmt::join(attributes, "\n")));
        if (context_.referenceFor) {
            const Reference reference = context_.referenceFor(info);
            writer_.wideRow(linkTo(reference.formatName + " reference", reference) + faint("  opens your browser"));
        }
    }

    static std::string portList(const std::vector<PortInfo>& ports) {
        std::vector<std::string> names;
        names.reserve(ports.size());
        for (const PortInfo& port : ports) {
            const char* mark = port.optional ? "?" : "";
            names.push_back(fmt::format("{}{}", port.name, port.variadic ? "…" : mark));
        }
        return fmt::format("{}", fmt::join(names, ", "));
    }

    void writePorts(const std::string& heading, std::span<const ValueId> values, std::span<const Port> ports,
                    RichText (NodePage::*otherEnd)(ValueId)) {
        writer_.section(heading);
        writer_.rows(heading, values.size(),
                     [&](std::size_t i) { writePort(ports, i, portContent(values[i], otherEnd)); });
    }

    void writePort(std::span<const Port> ports, std::size_t position, RichText content) {
        const std::string port = portLabel(ports, position);
        writer_.row(port.empty() ? std::to_string(position) : port, std::move(content));
    }

    RichText portContent(ValueId value, RichText (NodePage::*otherEnd)(ValueId)) {
        if (value == noValue) {
            return faint("omitted");
        }
        RichText content = parts_.valueLink(graphId_, value);
        for (const RichText& line : {parts_.typeOf(model_[graphId_][value]), (this->*otherEnd)(value)}) {
            if (!line.isEmpty()) {
                content = content + lineBreak() + line;
            }
        }
        return content;
    }

    RichText sourceOf(ValueId id) {
        const Value& value = model_[graphId_][id];
        const Value& definition = model_.definitionOf(value);
        if (definition.producer == noNode || definition.tensor) {
            return {};
        }
        if (value.details->outer) {
            return faint("from the outer ") + parts_.nodeLink(value.details->outer->graph, definition.producer);
        }
        return faint("from ") + parts_.nodeLink(graphId_, definition.producer);
    }

    RichText targetsOf(ValueId id) {
        constexpr std::size_t mostShown = 4;
        const IdList<NodeId>& consumers = model_[graphId_][id].consumers;
        RichText line;
        for (std::size_t i = 0; i < std::min(consumers.size(), mostShown); ++i) {
            line = line + faint(i == 0 ? "to " : ", ") + parts_.nodeLink(graphId_, consumers[i]);
        }
        if (consumers.size() > mostShown) {
            line = line + faint(" and ") +
                   linkTo(groupedDigits(consumers.size() - mostShown) + " more", Place::of(graphId_, id));
        }
        return line;
    }

    const PageContext& context_;
    const Findings& findings_;
    PageWriter writer_;
    PageParts parts_;
    const Model& model_;
    GraphId graphId_;
    NodeId nodeId_;
    const Node& node_;
};

}  // namespace

Page nodePage(const PageContext& context, GraphId graph, NodeId node) {
    return NodePage(context, graph, node).write();
}

}  // namespace netloupe
