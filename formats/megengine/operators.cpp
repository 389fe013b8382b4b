#include "formats/megengine/operators.h"

#include <algorithm>

#include <fmt/format.h>
#include <xxhash.h>

#include "formats/flat/flat_attributes.h"
#include "formats/operators/describe_node.h"
#include "formats/operators/operator_table.h"
#include "resources/embedded.h"

namespace netloupe::megengine {
namespace {

const OperatorTable& operators() {
    static const OperatorTable table(embedded::formatFile("megengine/operators.tsv"),
                                     embedded::formatFile("megengine/operators.rules"));
    return table;
}

/// Older files hash the name alone; newer ones include its version and its terminating zero.
std::unordered_map<std::uint64_t, std::string_view> typesByHash() {
    constexpr std::uint64_t seed = 20160701;
    std::unordered_map<std::uint64_t, std::string_view> types;
    for (const std::string_view type : operators().types()) {
        types.emplace(XXH64(type.data(), type.size(), seed), type);
        for (int version = -1; version <= 9; ++version) {
            const std::string name = version < 0 ? std::string(type) : fmt::format("{}V{}", type, version);
            types.emplace(XXH64(name.c_str(), name.size() + 1, seed), type);
        }
    }
    return types;
}

std::string_view memberOr(const FlatTable& table, const char* field) {
    return table.type().find(field) != nullptr ? table.memberName(field) : std::string_view();
}

/// Each item says which of a begin, an end, a step and an index follow among the inputs for its axis.
void nameIndexPorts(Node& node, const FlatTable& mask) {
    const std::vector<FlatTable> items = mask.vector("items").tables();
    std::vector<std::string> names;
    for (const FlatTable& item : items) {
        for (const auto& [field, name] :
             {std::pair("begin", "begin"), {"end", "end"}, {"step", "step"}, {"idx", "index"}}) {
            if (item.flag(field)) {
                names.push_back(items.size() == 1 ? name : fmt::format("{} on axis {}", name, item.integer("axis")));
            }
        }
    }
    std::vector<Port>& ports = node.op.edit().inputPorts;
    if (ports.empty() || ports.back().name != "index" || ports.back().count != names.size()) {
        return;
    }
    std::uint32_t position = ports.back().start;
    ports.pop_back();
    for (std::string& name : names) {
        ports.push_back({std::move(name), position++, 1});
    }
}

void addMetadata(Node& node, const FlatTable& op) {
    for (const FlatTable& device : op.vector("comp_node").tables()) {
        node.details.edit().metadata.push_back({"comp_node", {device.text("logical_locator")}});
    }
    for (const char* field : {"priority", "opr_version"}) {
        if (op.type().find(field) != nullptr && op.flag(field)) {
            node.details.edit().metadata.push_back({field, {op.integer(field)}});
        }
    }
}

}  // namespace

std::string typeOf(const FlatTable& op) {
    static const std::unordered_map<std::uint64_t, std::string_view> types = typesByHash();
    const bool isVersion2 = op.type().find("type") != nullptr;
    std::string type = isVersion2 ? op.text("type") : "";
    if (type.size() > 2 && type[type.size() - 2] == 'V' && type.back() >= '0' && type.back() <= '9') {
        type.resize(type.size() - 2);
    }
    if (const auto found = types.find(op.integer("type_id")); type.empty() && found != types.end()) {
        type = found->second;
    }
    return type;
}

std::size_t outputCountOf(const FlatTable& op, std::string_view type, bool isFromBefore17) {
    const FlatTable parameters = op.table("param");
    const std::size_t inputs = op.vector("inputs").size();
    if (const std::size_t named = op.vector("output_name").size(); named > 0) {
        return named;
    }
    if (type.starts_with("MultipleDeviceTensor")) {
        return op.vector("tensors").size();
    }
    if (type == "Split" || type == "CondExecMark" || type == "CondExecMarkIfNeed" || type == "CondExecPred") {
        return std::max<std::size_t>(inputs, 2) - 1;
    }
    if (type == "CheckNonFinite" && parameters.is("CheckNonFinite")) {
        return inputs + 1;
    }
    if (parameters.is("CondExecMerge")) {
        return std::min<std::size_t>(parameters.integer("nr_output"), inputs);
    }
    if (type == "BatchNorm") {
        const bool updatesStatistics = inputs > 3 && memberOr(parameters, "fwd_mode") == "TRAINING";
        return (isFromBefore17 ? 3 : 4) + (updatesStatistics ? 2 : 0);
    }
    if ((type == "TopK" && memberOr(parameters, "mode") == "KTH_ONLY") ||
        (parameters.is("SVD") && !parameters.flag("compute_uv"))) {
        return 1;
    }
    const OperatorInfo* info = operators().find(type);
    return info != nullptr ? std::max<std::size_t>(info->outputs.size(), 1) : 1;
}

void describeOperator(Node& node, const FlatTable& op) {
    describeNode(node, operators(), {});
    const FlatTable parameters = op.table("param");
    if (node.op->type.starts_with("Elemwise") || node.op->type == "Reduce" || node.op->type == "Pooling" ||
        node.op->type == "AdaptivePooling") {
        describeNode(node, operators(), memberOr(parameters, "mode"));
    }
    if (node.op->type == "BatchNorm" && !node.outputs.empty()) {
        node.op.edit().outputPorts = {{"y", static_cast<std::uint32_t>(node.outputs.size() - 1), 1}};
    }
    if (const std::string_view activation = memberOr(parameters, "nonlineMode");
        activation != "IDENTITY" && !node.op->type.starts_with("RNN")) {
        node.op.edit().fusedActivation = activation == "RELU" ? "ReLU" : camelCase(activation);
    }
    if (parameters.is("IndexDescMaskDump")) {
        nameIndexPorts(node, parameters);
    }
    node.attributes = attributesOf(parameters);
    for (const FlatTable& more : op.vector("additional_params").tables()) {
        if (Attributes record = attributesOf(more); !record.empty()) {
            const bool isDefault = std::ranges::all_of(record, &Attribute::isDefault);
            node.attributes.push_back({std::string(more.type().name), {std::move(record)}, isDefault});
        }
    }
    const FlatVector blobs = op.vector(op.type().find("blobs") != nullptr ? "blobs" : "custom_data");
    for (std::size_t i = 0; i < blobs.size(); ++i) {
        const FlatVector data = blobs.table(i).vector("data");
        node.attributes.push_back({fmt::format("blob {}", i), {std::make_shared<const Tensor>(data.tensor())}});
        if (i == 0 && node.op->type == "dynamic") {
            const std::string name = data.bytes().head(200);
            node.op.edit().displayType = name.substr(0, name.find('\0'));
        }
    }
    addMetadata(node, op);
}

}  // namespace netloupe::megengine
