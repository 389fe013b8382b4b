#pragma once

#include <string>

#include <fmt/format.h>

#include "tests/support/models.h"
#include "tests/support/onnx_text.h"

namespace netloupe::test {
namespace piece {

/// By default of int8.
inline std::string codes(const std::string& name, const std::string& sizes, const std::string& values, int type = 3) {
    return fmt::format("initializer {{ name: '{}' data_type: {} dims: [{}] int32_data: [{}] }}", name, type, sizes,
                       values);
}

inline std::string reals(const std::string& name, const std::string& sizes, const std::string& values) {
    return fmt::format("initializer {{ name: '{}' data_type: 1 dims: [{}] float_data: [{}] }}", name, sizes, values);
}

/// A node of ONNX Runtime's own domain.
inline std::string contrib(const std::string& type, const std::string& inputs, const std::string& outputs,
                           const std::string& more = {}) {
    return node(type, inputs, outputs, "domain: 'com.microsoft' " + more);
}

}  // namespace piece

inline ModelPtr contribModel(const std::string& graph) {
    return onnxModel(graph,
                     "opset_import { domain: 'com.microsoft' version: 1 } opset_import { domain: 'com.microsoft.nchwc' "
                     "version: 1 }");
}

}  // namespace netloupe::test
