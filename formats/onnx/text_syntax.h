#pragma once

#include <string_view>

namespace netloupe::onnx {

namespace wire {
class ModelRecord;
}

/// Reads ONNX's own text syntax: a model, or a graph alone. Throws FormatError.
void parseOnnxText(std::string_view text, wire::ModelRecord& model);

}  // namespace netloupe::onnx
