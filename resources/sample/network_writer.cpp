#include "resources/sample/network_writer.h"

#include <algorithm>
#include <numeric>

namespace netloupe::sample {
namespace {

constexpr int floatType = 1;
constexpr int int64Type = 7;

void describe(onnx::wire::ValueInfo& info, const Signal& signal) {
    info.set_name(signal.name);
    auto& tensor = *info.mutable_type()->mutable_tensor_type();
    tensor.set_elem_type(floatType);
    for (const std::int64_t size : signal.shape) {
        tensor.mutable_shape()->add_dim()->set_dim_value(size);
    }
}

}  // namespace

NetworkWriter::NetworkWriter(const std::string& name, const std::string& description) {
    model_.set_ir_version(9);
    model_.set_producer_name("Netloupe");
    model_.set_doc_string(description);
    model_.add_opset_import()->set_version(20);
    model_.mutable_graph()->set_name(name);
}

Signal NetworkWriter::input(const std::string& name, const Sizes& shape) {
    describe(*model_.mutable_graph()->add_input(), {name, shape});
    return {name, shape};
}

void NetworkWriter::output(const std::string& name, const Signal& signal) {
    onnx::wire::GraphRecord& graph = *model_.mutable_graph();
    for (onnx::wire::NodeRecord& node : *graph.mutable_node()) {
        std::ranges::replace(*node.mutable_output(), signal.name, name);
    }
    describe(*graph.add_output(), {name, signal.shape});
}

onnx::wire::TensorRecord& NetworkWriter::addInitializer(const std::string& name, const Sizes& shape, int type) {
    std::string dotted = scope_.substr(1) + name;
    std::ranges::replace(dotted, '/', '.');
    onnx::wire::TensorRecord& tensor = *model_.mutable_graph()->add_initializer();
    tensor.set_name(dotted);
    tensor.set_data_type(type);
    tensor.mutable_dims()->Add(shape.begin(), shape.end());
    return tensor;
}

Signal NetworkWriter::weight(const std::string& name, const Sizes& shape, float mean, float spread) {
    onnx::wire::TensorRecord& tensor = addInitializer(name, shape, floatType);
    std::normal_distribution<float> distribution(mean, spread);
    for (auto count = std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies()); count > 0; --count) {
        tensor.add_float_data(distribution(random_));
    }
    return {tensor.name(), shape};
}

Signal NetworkWriter::integers(const std::string& name, const Sizes& numbers) {
    onnx::wire::TensorRecord& tensor = addInitializer(name, {std::ssize(numbers)}, int64Type);
    tensor.mutable_int64_data()->Add(numbers.begin(), numbers.end());
    return {tensor.name(), {std::ssize(numbers)}};
}

Signal NetworkWriter::node(const std::string& type, const std::vector<Signal>& inputs, const Sizes& shape,
                           const Settings& settings) {
    const int earlier = uses_[scope_ + type]++;
    onnx::wire::NodeRecord& node = *model_.mutable_graph()->add_node();
    node.set_name(scope_ + type + (earlier > 0 ? '_' + std::to_string(earlier) : ""));
    node.set_op_type(type);
    for (const Signal& signal : inputs) {
        node.add_input(signal.name);
    }
    for (const auto& [name, setting] : settings) {
        onnx::wire::AttributeRecord& attribute = *node.add_attribute();
        attribute.set_name(name);
        if (const auto* list = std::get_if<Sizes>(&setting)) {
            attribute.set_type(onnx::wire::AttributeRecord::INTS);
            attribute.mutable_ints()->Add(list->begin(), list->end());
        } else {
            attribute.set_type(onnx::wire::AttributeRecord::INT);
            attribute.set_i(std::get<std::int64_t>(setting));
        }
    }
    Signal result{node.name() + "_output_0", shape};
    node.add_output(result.name);
    describe(*model_.mutable_graph()->add_value_info(), result);
    return result;
}

}  // namespace netloupe::sample
