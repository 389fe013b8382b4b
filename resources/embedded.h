#pragma once

#include <string_view>

/// Files of this folder that the build compiles into the program.
namespace netloupe::embedded {

std::string_view onnxOperators();
std::string_view onnxRules();
std::string_view mnnOperators();
std::string_view mnnRules();
std::string_view megengineOperators();
std::string_view megengineRules();
std::string_view megengineTracedOperators();
std::string_view msliteOperators();
std::string_view msliteRules();
std::string_view tfliteOperators();
std::string_view tfliteRules();
std::string_view pytorchOperators();
std::string_view pytorchRules();

/// The binary forms of schemas/*.fbs.
std::string_view mnnSchema();
std::string_view mnnTrtPluginSchema();
std::string_view megengineV1Schema();
std::string_view megengineV2Schema();
std::string_view megenginePackSchema();
std::string_view msliteSchema();
std::string_view ortSchema();
std::string_view tfliteSchema();

std::string_view applicationIcon();
std::string_view iconSymbols();
std::string_view styleSheet();

/// From the folder of the program.
inline constexpr const char* sampleModelPath = "../share/netloupe/sample.onnx";

}  // namespace netloupe::embedded
