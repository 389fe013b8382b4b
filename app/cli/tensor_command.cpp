#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "app/cli/operands.h"
#include "app/cli/shared_options.h"
#include "app/export/json_text.h"
#include "app/export/overwrite_guard.h"
#include "app/export/tensor_files.h"
#include "app/paint/qt_types.h"
#include "core/analysis/lookup.h"
#include "core/model/titles.h"
#include "core/tensor/dequantize.h"
#include "core/tensor/statistics.h"
#include "core/text/display_text.h"
#include "formats/registry.h"

namespace netloupe::cli {
namespace {

constexpr Option dequantizeOption{"dequantize", "", "give the real values of a quantised tensor, not its integers"};
constexpr Option tensorFileOption{"output", "OUT", "also write all its values to this file", "o"};
constexpr std::size_t leadingCount = 16;

Json tensorToJson(const std::string& name, const Tensor& tensor) {
    Json json{{"schema", jsonSchema},
              {"name", name},
              {"dtype", tensor.dtype.name()},
              {"shape", tensor.shape},
              {"elements", tensor.elementCount()}};
    putIfSet(json, "encoding", tensor.encoding);
    std::ranges::transform(leadingScalars(tensor, leadingCount), std::back_inserter(json["first"] = Json::array()),
                           toJson);
    if (tensor.dtype == ElementType::String) {
        return json;
    }
    const Statistics statistics = statisticsOf(tensor);
    if (statistics.min && statistics.max) {
        json["min"] = toJson(*statistics.min);
        json["max"] = toJson(*statistics.max);
        json["mean"] = toJson(statistics.mean);
        json["deviation"] = toJson(statistics.deviation);
    }
    json["zeros"] = statistics.zeros;
    json["nans"] = statistics.nans;
    json["infinities"] = statistics.infinities;
    return json;
}

void printTensor(std::ostream& out, const std::string& name, const Tensor& tensor, const Quantization* quantization) {
    const auto line = [&](std::string_view label, const std::string& text) {
        out << (text.empty() ? "" : fmt::format("  {:<13} {}\n", label, shortened(text, 600)));
    };
    std::vector<std::string> leading;
    std::ranges::transform(leadingScalars(tensor, leadingCount), std::back_inserter(leading), scalarText);
    out << printable(name) << '\n';
    line("type", typeText(tensor.type()));
    line("elements", groupedDigits(tensor.elementCount()));
    line("stored size", byteSize(tensor.storedBytes));
    line("encoding", tensor.encoding);
    line("quantisation", quantization != nullptr ? quantizationFormula(*quantization) : "");
    line("values", fmt::format("{}{}", fmt::join(leading, ", "), tensor.elementCount() > leadingCount ? ", …" : ""));
    if (tensor.dtype != ElementType::String) {
        for (const auto& [label, text] : describeStatistics(statisticsOf(tensor))) {
            line(label, text);
        }
    }
}

int showTensor(const Invocation& call) {
    const std::string extension(tensorWriter().tensorFile.extension);
    if (call.has(tensorFileOption) &&
        !toQt(call.valueOf(tensorFileOption)).endsWith(toQt(extension), Qt::CaseInsensitive)) {
        throw UsageError("the name after -o must end in " + extension);
    }
    const ModelPtr model = loadOperand(call, 0);
    refuseToOverwrite(*model, toQt(call.valueOf(tensorFileOption)));
    const std::optional<GraphId> graph = chosenGraph(call, *model);
    const Place place = concerning(call.operand(0), [&] { return lookUpValue(*model, graph, call.operand(1)); });
    const Value& value = model->definitionOf((*model)[place.graph][place.value]);
    const std::string name = valueTitle((*model)[place.graph], place.value);
    concerning(call.operand(0) + ": '" + shortened(name, 120) + "'", [&] {
        if (!value.tensor) {
            throw Error("it is computed when the model runs, and not stored");
        }
        const bool real = call.has(dequantizeOption) && value.quantization;
        const TensorPtr tensor = real ? dequantized(value.tensor, *value.quantization) : value.tensor;
        if (call.has(tensorFileOption)) {
            saveTensor(*tensor, toQt(call.valueOf(tensorFileOption)), {});
        }
        if (call.has(jsonOption)) {
            call.out << jsonText(tensorToJson(value.name, *tensor));
        } else {
            printTensor(call.out, name, *tensor, value.quantization.get());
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
