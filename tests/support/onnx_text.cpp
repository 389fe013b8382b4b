#include "tests/support/onnx_text.h"

#include <fmt/format.h>

#include "core/text/plain_text.h"

namespace netloupe::test::piece {
namespace {

std::vector<std::string_view> itemsIn(const std::string& list) {
    return list.empty() ? std::vector<std::string_view>() : split(list, ',');
}

}  // namespace

std::string typed(const std::string& field, const std::string& name, const std::string& sizes, int type) {
    std::string shape;
    for (const std::string_view size : itemsIn(sizes)) {
        shape += std::isdigit(size[0]) != 0 ? fmt::format("dim {{ dim_value: {} }}", size)
                                            : fmt::format("dim {{ dim_param: '{}' }}", size);
    }
    return fmt::format("{} {{ name: '{}' type {{ tensor_type {{ elem_type: {} shape {{ {} }} }} }} }}", field, name,
                       type, shape);
}

std::string output(const std::string& name) {
    return fmt::format("output {{ name: '{}' }}", name);
}

std::string integers(const std::string& name, const std::string& sizes, const std::string& values) {
    return fmt::format("initializer {{ name: '{}' data_type: 7 dims: [{}] int64_data: [{}] }}", name, sizes, values);
}

std::string weight(const std::string& name, const std::string& sizes, double first) {
    int count = 1;
    for (const std::string_view size : itemsIn(sizes)) {
        count *= std::stoi(std::string(size));
    }
    std::string values;
    for (int i = 0; i < count; ++i) {
        values += fmt::format(" float_data: {}", first + i);
    }
    return fmt::format("initializer {{ name: '{}' data_type: 1 dims: [{}]{} }}", name, sizes, values);
}

std::string node(const std::string& type, const std::string& inputs, const std::string& outputs,
                 const std::string& more) {
    std::string text = fmt::format("node {{ op_type: '{}' name: 'to_{}' {}", type, itemsIn(outputs).at(0), more);
    for (const auto& [field, names] : {std::pair("input", &inputs), {"output", &outputs}}) {
        for (const std::string_view name : itemsIn(*names)) {
            text += fmt::format(" {}: '{}'", field, name);
        }
    }
    return text + " }";
}

std::string number(const std::string& attribute, long long value) {
    return fmt::format("attribute {{ name: '{}' type: INT i: {} }}", attribute, value);
}

std::string numbers(const std::string& attribute, const std::string& values) {
    return fmt::format("attribute {{ name: '{}' type: INTS ints: [{}] }}", attribute, values);
}

std::string body(const std::string& attribute, const std::string& graph) {
    return fmt::format("attribute {{ name: '{0}' type: GRAPH g {{ name: '{0}' {1} }} }}", attribute, graph);
}

}  // namespace netloupe::test::piece
