#include "app/cli/operands.h"
#include "app/cli/shared_options.h"
#include "app/files/overwrite_guard.h"
#include "app/files/tensor_files.h"
#include "app/reports/tensor_report.h"
#include "core/analysis/lookup.h"
#include "core/model/titles.h"
#include "core/tensor/dequantize.h"
#include "core/text/plain_text.h"
#include "formats/registry.h"

namespace netloupe::cli {
namespace {

constexpr Option dequantizeOption{"dequantize", "", "give the real values of a quantised tensor, not its integers"};
constexpr Option tensorFileOption{"output", "OUT", "also write all its values to this file", "o"};

int showTensor(const Invocation& call) {
    const std::string extension(tensorWriter().tensorFile.extension);
    if (call.has(tensorFileOption) && !lowerCase(call.valueOf(tensorFileOption)).ends_with(extension)) {
        throw UsageError("the name after -o must end in " + extension);
    }
    const ModelPtr model = loadOperand(call, 0);
    refuseToOverwrite(*model, call.valueOf(tensorFileOption));
    const std::optional<GraphId> graph = chosenGraph(call, *model);
    const Place place = withFileName(call.operand(0), [&] { return lookUpValue(*model, graph, call.operand(1)); });
    const Value& value = model->definitionOf((*model)[place.graph][place.value]);
    const std::string name = valueTitle((*model)[place.graph], place.value);
    withFileName(call.operand(0) + ": '" + shortened(name, 120) + "'", [&] {
        if (!value.tensor) {
            throw Error("it is computed when the model runs, and not stored");
        }
        const bool real = call.has(dequantizeOption) && value.details->quantization;
        const TensorPtr tensor = real ? dequantized(value.tensor, *value.details->quantization) : value.tensor;
        if (call.has(tensorFileOption)) {
            saveTensor(*tensor, call.valueOf(tensorFileOption), {});
        }
        if (call.has(jsonOption)) {
            writeTensorJson(call.out, {value.name, tensor});
        } else {
            writeTensorText(call.out, {name, tensor, value.details->quantization});
        }
    });
    return Done;
}

}  // namespace

Command tensorCommand() {
    return {"tensor",
            "FILE VALUE",
            "Show the values and statistics of a stored tensor",
            {jsonOption, dequantizeOption, tensorFileOption, graphOption, formatOption},
            showTensor};
}

}  // namespace netloupe::cli
