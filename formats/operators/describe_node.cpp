#include "formats/operators/describe_node.h"

#include <algorithm>

#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

std::vector<Port> portsFor(const std::vector<PortInfo>& declared, std::size_t count) {
    std::vector<Port> ports;
    ports.reserve(std::min(declared.size(), count));
    std::size_t start = 0;
    for (std::size_t i = 0; i < declared.size() && start < count; ++i) {
        const std::size_t later = std::min(declared.size() - i - 1, count - start - 1);
        const std::size_t taken = declared[i].variadic ? count - start - later : 1;
        ports.push_back(
            {std::string(declared[i].name), static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(taken)});
        start += taken;
    }
    return ports;
}

}  // namespace

void describeOperator(Operator& op, const OperatorInfo* info, std::size_t inputs, std::size_t outputs) {
    op.info = info;
    if (info == nullptr) {
        return;
    }
    op.category = info->category;
    if (op.displayType.empty()) {
        op.displayType = info->displayType;
    }
    op.inputPorts = portsFor(info->inputs, inputs);
    op.outputPorts = portsFor(info->outputs, outputs);
}

void describeNode(Node& node, const OperatorInfo* info) {
    describeOperator(node.op.edit(), info, node.inputs.size(), node.outputs.size());
}

void describeNode(Node& node, const OperatorTable& table, std::string_view mode) {
    const OperatorInfo* info = table.find(node.op->type, mode);
    if (info == nullptr || info->displayType.empty()) {
        node.op.edit().displayType = camelCase(mode);
    }
    describeNode(node, info != nullptr ? info : table.find(node.op->type));
}

void describeNodeKeepingPorts(Node& node, const OperatorInfo* info) {
    std::vector<Port> ports = node.op->inputPorts;
    describeNode(node, info);
    node.op.edit().inputPorts = std::move(ports);
}

std::string camelCase(std::string_view name) {
    const bool isShouted = upperCase(name) == name;
    std::string result;
    for (const std::string_view word : split(name, '_')) {
        result += capitalised(isShouted ? lowerCase(word) : std::string(word));
    }
    return result;
}

}  // namespace netloupe
