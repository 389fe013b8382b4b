#include "formats/onnx/reference.h"

#include <fmt/format.h>

namespace netloupe::onnx {

std::string referenceFor(const OperatorInfo& info) {
    if (info.domain.starts_with("com.microsoft")) {
        return fmt::format(
            "https://github.com/microsoft/onnxruntime/blob/main/docs/ContribOperators.md#com.microsoft.{}", info.type);
    }
    std::string domain(info.domain);
    std::erase(domain, '.');
    return fmt::format("https://onnx.ai/onnx/operators/onnx_{}_{}.html", domain, info.type);
}

}  // namespace netloupe::onnx
