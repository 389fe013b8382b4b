#include "app/reports/tensor_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/reports/json_text.h"
#include "core/tensor/quantization_text.h"
#include "core/tensor/statistics.h"
#include "core/tensor/statistics_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

constexpr std::size_t leadingCount = 16;

Json tensorToJson(const std::string& name, const Tensor& tensor) {
    Json json{{"schema", jsonSchema},
              {"name", name},
              {"dtype", tensor.dtype.name()},
              {"shape", tensor.shape},
              {"elements", tensor.elementCount()}};
    putIfSet(json, "encoding", tensor.encoding);
    json["first"] = Json::array();
    std::ranges::transform(leadingScalars(tensor, leadingCount), std::back_inserter(json["first"]), toJson);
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

}  // namespace

void writeTensorText(std::ostream& out, const NamedTensor& subject) {
    const Tensor& tensor = *subject.tensor;
    const auto line = [&](std::string_view label, const std::string& text) {
        out << (text.empty() ? "" : fmt::format("  {:<13} {}\n", label, shortened(text, 600)));
    };
    std::vector<std::string> leading;
    std::ranges::transform(leadingScalars(tensor, leadingCount), std::back_inserter(leading), scalarText);
    out << printable(subject.name) << '\n';
    line("type", typeText(tensor.type()));
    line("elements", groupedDigits(tensor.elementCount()));
    line("stored size", byteSize(tensor.storedBytes));
    line("encoding", tensor.encoding);
    line("quantisation", subject.quantization ? quantizationFormula(*subject.quantization) : "");
    line("values", fmt::format("{}{}", fmt::join(leading, ", "), tensor.elementCount() > leadingCount ? ", …" : ""));
    if (tensor.dtype != ElementType::String) {
        for (const auto& [label, text] : describeStatistics(statisticsOf(tensor))) {
            line(label, text);
        }
    }
}

void writeTensorJson(std::ostream& out, const NamedTensor& subject) {
    writeJson(out, tensorToJson(subject.name, *subject.tensor));
}

}  // namespace netloupe
