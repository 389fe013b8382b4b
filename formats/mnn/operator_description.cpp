#include "formats/mnn/operator_description.h"

#include <algorithm>

#include "formats/operators/describe_node.h"
#include "formats/operators/operator_table.h"
#include "resources/embedded.h"

namespace netloupe::mnn {

namespace {

/// In a static model, operators see their tensors under other shapes, and Interp holds inverted scales. The file has
/// all shapes then, so rules serve only to count products.
const OperatorTable& tableFor(const Node& node, bool isStatic) {
    static const OperatorTable withRules(embedded::formatFile("mnn/operators.tsv"),
                                         embedded::formatFile("mnn/operators.rules"));
    if (!isStatic) {
        return withRules;
    }
    static const OperatorTable withoutRules(embedded::formatFile("mnn/operators.tsv"));
    const OperatorInfo* info = withRules.find(node.op->type);
    const bool mayHaveProducts =
        info != nullptr && (info->category == Category::Layer || info->category == Category::Attention ||
                            info->category == Category::Control);
    return mayHaveProducts ? withRules : withoutRules;
}

/// The table has a mode for a list of commands that is one matrix product, and one for any other.
std::string_view modeOfLoop(const FlatTable& parameters) {
    const FlatVector commands = parameters.vector("commands");
    const bool isProduct = commands.size() == 1 && commands.table(0).table("op").memberName("type") == "MatMul";
    return isProduct ? "MatMul" : "LOOP";
}

std::string_view modeIn(const FlatTable& parameters) {
    constexpr std::pair<std::string_view, const char*> fields[] = {
        {"BinaryOp", "opType"}, {"UnaryOp", "opType"}, {"Eltwise", "type"},
        {"Pool", "type"},       {"Pool3D", "type"},    {"ReductionParam", "operation"}};
    for (const auto& [table, field] : fields) {
        if (parameters.is(table)) {
            return parameters.memberName(field);
        }
    }
    return parameters && parameters.type().name.starts_with("LoopParam") ? modeOfLoop(parameters) : "";
}

void nameVaryingPorts(Node& node, const FlatTable& parameters) {
    const auto rename = [&](std::size_t position, const char* name) {
        if (position < node.op->inputPorts.size()) {
            node.op.edit().inputPorts[position].name = name;
        }
    };
    if (parameters.is("StridedSliceParam") && parameters.integer("fromType") != 1) {
        rename(3, "strides");
        rename(4, "updates");
    } else if (parameters.is("Convolution2D") && parameters.table("common").flag("hasOutputShape") &&
               node.op->type.starts_with("Deconvolution") && node.inputs.size() > 1) {
        rename(node.inputs.size() - 1, "output_shape");
    } else if (parameters.is("Input") && node.op->type.starts_with("Gather")) {
        rename(0, "indices");
    }
}

std::string_view fusedActivationIn(const FlatTable& parameters) {
    if (parameters.is("Convolution2D") || parameters.is("Convolution3D")) {
        const FlatTable common = parameters.table("common");
        if (common.flag("relu6")) {
            return "ReLU6";
        }
        return common.flag("relu") ? "ReLU" : "";
    }
    return parameters.is("BinaryOp") && parameters.integer("activationType") == 1 ? "ReLU" : "";
}

}  // namespace

void describeOperator(Node& node, bool isStatic) {
    describeNode(node, tableFor(node, isStatic), {});
}

void describeByParameters(Node& node, const FlatTable& parameters, bool isStatic) {
    // A list of axes that is stored but empty reduces nothing, and rules cannot tell it from one that is absent.
    const bool hasEmptyAxes =
        parameters.is("ReductionParam") && parameters.has("dim") && parameters.vector("dim").empty();
    const OperatorTable& table = tableFor(node, isStatic || hasEmptyAxes);
    // The scatters borrow BinaryOp's table to say how they combine, which does not make them another operator.
    if (const std::string_view mode = modeIn(parameters);
        !mode.empty() && node.op->info != nullptr && !node.op->type.starts_with("Scatter")) {
        describeNode(node, table, mode);
    }
    if ((parameters.is("Extra") || parameters.is("Plugin")) &&
        (node.op->type == "Extra" || node.op->type == "Plugin")) {
        node.op.edit().displayType = parameters.text("type");
    }
    node.op.edit().fusedActivation = fusedActivationIn(parameters);
    nameVaryingPorts(node, parameters);
}

bool takesWeightsAsInputs(const Node& node) {
    return std::ranges::count(node.op->inputPorts, "weight", &Port::name) > 0;
}

}  // namespace netloupe::mnn
