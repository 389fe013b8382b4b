#include "core/tensor/quantization_text.h"

#include <fmt/format.h>

#include "core/tensor/elements.h"

namespace netloupe {

namespace {

/// The number itself if there is only one.
std::string termFor(const Tensor& part, std::string_view name) {
    if (part.elementCount() == 1 && part.state == DataState::Present) {
        const std::string text = scalarText(leadingScalars(part, 1)[0]);
        return text.starts_with('-') ? '(' + text + ')' : text;
    }
    return std::string(name) + (part.elementCount() == 1 ? "" : "[i]");
}

}  // namespace

std::string quantizationFormula(const Quantization& quantization) {
    if (quantization.codebook) {
        return "real = codebook[q + 128]";
    }
    std::string formula = "real = " + termFor(*quantization.scales, "scale") + " × ";
    formula += quantization.zeroPoints ? "(q − " + termFor(*quantization.zeroPoints, "zero point") + ")" : "q";
    formula += quantization.gains ? " × " + termFor(*quantization.gains, "gain") : "";
    formula += quantization.offsets ? " + " + termFor(*quantization.offsets, "offset") : "";
    if (quantization.entryCount() != 1 && quantization.axis) {
        formula +=
            quantization.block > 0 ? fmt::format(", with one i for each block of {}", quantization.block) : ", with i";
        formula += fmt::format(" along axis {}", *quantization.axis);
    } else if (quantization.entryCount() != 1) {
        formula += ", with i over a grid of " + shapeText(shapeOf(quantization.scales->shape));
    }
    return formula;
}

}  // namespace netloupe
