#pragma once

#include <string_view>

/// Files of this folder that the build compiles into the program.
namespace netloupe::embedded {

std::string_view onnxOperators();

std::string_view applicationIcon();
std::string_view iconSymbols();
std::string_view styleSheet();

}  // namespace netloupe::embedded
