#include "tests/fuzz/random_graph.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/onnx/onnx_wire.pb.h"
#include "formats/operators/operator_table.h"
#include "resources/embedded.h"

namespace netloupe::test {
namespace {

namespace wire = onnx::wire;

constexpr auto awkwardNumbers = std::to_array<std::int64_t>(
    {1, 2, 0, 3, -1, 4, -2, 6, 8, 64, -5, 1000, INT32_MAX, INT32_MIN, std::int64_t{1} << 40U, INT64_MAX, INT64_MIN});
constexpr auto awkwardReals = std::to_array<float>({1, 2, 0.5F, 0, -1, 1e30F, NAN, INFINITY});
constexpr auto awkwardWords =
    std::to_array<const char*>({"NOTSET", "SAME_UPPER", "VALID", "bidirectional", "not_larger", "ij,jk->ik",
                                "...ij,...j", "i...->...ii", "->", ""});

class GraphInventor {
public:
    explicit GraphInventor(Choices& choices, std::int64_t operatorSet) : choices_(choices), operatorSet_(operatorSet) {}

    void fill(wire::GraphRecord& graph, int depth) {
        for (std::size_t count = 1 + choices_.below(3); count > 0; --count) {
            addInput(graph);
        }
        for (std::size_t count = 1 + choices_.below(depth == 0 ? 24 : 3); count > 0; --count) {
            addNode(graph, depth);
        }
        for (std::size_t count = 1 + choices_.below(3); count > 0; --count) {
            graph.add_output()->set_name(oldName());
        }
    }

private:
    std::string newName() { return "v" + std::to_string(names_++); }
    std::string oldName() { return "v" + std::to_string(names_ - 1 - choices_.below(names_)); }

    void addInput(wire::GraphRecord& graph) {
        auto& input = *graph.add_input();
        input.set_name(newName());
        auto& type = *input.mutable_type()->mutable_tensor_type();
        type.set_elem_type(choices_.among(std::array{1, 7, 9}));
        for (std::size_t rank = choices_.below(6); rank > 0; --rank) {
            auto& size = *type.mutable_shape()->add_dim();
            choices_.below(4) == 3 ? size.set_dim_param(choices_.among(std::array{"n", "m"}))
                                   : size.set_dim_value(choices_.among(awkwardNumbers));
        }
    }

    std::string addConstant(wire::GraphRecord& graph) {
        auto& tensor = *graph.add_initializer();
        tensor.set_name(newName());
        const bool isReal = choices_.below(4) == 3;
        tensor.set_data_type(isReal ? 1 : 7);
        const std::size_t count = choices_.below(7);
        if (count != 1 || choices_.below(2) == 0) {
            tensor.add_dims(static_cast<std::int64_t>(count));
        }
        for (std::size_t index = 0; index < count; ++index) {
            isReal ? tensor.add_float_data(choices_.among(awkwardReals))
                   : tensor.add_int64_data(choices_.among(awkwardNumbers));
        }
        return tensor.name();
    }

    void addAttribute(wire::NodeRecord& node, const AttributeInfo& info, int depth) {
        auto& attribute = *node.add_attribute();
        attribute.set_name(std::string(info.name));
        if (info.type == "int") {
            attribute.set_i(choices_.among(awkwardNumbers));
        } else if (info.type == "float") {
            attribute.set_f(choices_.among(awkwardReals));
        } else if (info.type == "string") {
            attribute.set_s(choices_.among(awkwardWords));
        } else if (info.type == "graph" && depth < 2) {
            fill(*attribute.mutable_g(), depth + 1);
        } else {
            for (std::size_t count = choices_.below(7); count > 0; --count) {
                info.type == "floats" ? attribute.add_floats(choices_.among(awkwardReals))
                                      : attribute.add_ints(choices_.among(awkwardNumbers));
            }
        }
    }

    void addNode(wire::GraphRecord& graph, int depth) {
        static const OperatorTable table(embedded::formatFile("onnx/operators.tsv"),
                                         embedded::formatFile("onnx/operators.rules"));
        static const std::vector<std::string_view> types = [] {
            std::vector<std::string_view> all = table.types();
            std::erase_if(all, [](std::string_view type) { return table.find(type) == nullptr; });
            std::ranges::sort(all);
            return all;
        }();
        const OperatorInfo& info = *table.find(choices_.among(types), {}, operatorSet_);
        wire::NodeRecord node;
        node.set_op_type(std::string(info.type));
        for (const PortInfo& port : info.inputs) {
            for (std::size_t count = port.variadic ? choices_.below(4) : 1; count > 0; --count) {
                const std::size_t source = choices_.below(8);
                if (source == 7) {
                    node.add_input("");
                } else {
                    node.add_input(source > 3 ? addConstant(graph) : oldName());
                }
            }
        }
        for (const AttributeInfo& attribute : info.attributes) {
            if (choices_.below(attribute.required ? 8 : 2) > 0) {
                addAttribute(node, attribute, depth);
            }
        }
        for (const PortInfo& port : info.outputs) {
            for (std::size_t count = port.variadic ? 1 + choices_.below(3) : 1; count > 0; --count) {
                node.add_output(newName());
            }
        }
        *graph.add_node() = std::move(node);
    }

    Choices& choices_;
    std::int64_t operatorSet_;
    std::size_t names_ = 0;
};

}  // namespace

std::string randomOnnxFile(Choices choices) {
    wire::ModelRecord model;
    model.set_ir_version(8);
    model.add_opset_import()->set_version(24 - static_cast<std::int64_t>(choices.below(24)));
    GraphInventor(choices, model.opset_import(0).version()).fill(*model.mutable_graph(), 0);
    return model.SerializeAsString();
}

}  // namespace netloupe::test
