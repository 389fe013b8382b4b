#pragma once

#include <string>

/// Pieces of an ONNX graph in protobuf's text format. Lists are separated by commas.
namespace netloupe::test::piece {

/// A size is a number or a symbol.
std::string typed(const std::string& field, const std::string& name, const std::string& sizes, int type = 1);
inline std::string input(const std::string& name, const std::string& sizes, int type = 1) {
    return typed("input", name, sizes, type);
}
std::string output(const std::string& name);
std::string integers(const std::string& name, const std::string& sizes, const std::string& values);
/// Its elements are `first`, `first` + 1 and so on.
std::string weight(const std::string& name, const std::string& sizes, double first = 0);
/// It is named after its first output, with "to_" before it.
std::string node(const std::string& type, const std::string& inputs, const std::string& outputs,
                 const std::string& more = {});
std::string number(const std::string& attribute, long long value);
std::string numbers(const std::string& attribute, const std::string& values);
std::string body(const std::string& attribute, const std::string& graph);

}  // namespace netloupe::test::piece
