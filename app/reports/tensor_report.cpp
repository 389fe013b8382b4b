#include "app/reports/tensor_report.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/reports/json_text.h"
#include "core/tensor/statistics.h"
#include "core/tensor/statistics_text.h"
#include "core/text/display_text.h"

namespace netloupe {
namespace {

constexpr std::size_t leadingCount = 16;

Json valuesToJson(const Tensor& tensor, const Progress& progress) {
    Json json{{"dtype", tensor.dtype.name()}, {"shape", tensor.shape}, {"elements", tensor.elementCount()}};
    putIfSet(json, "encoding", tensor.encoding);
    json["first"] = Json::array();
    std::ranges::transform(leadingScalars(tensor, leadingCount), std::back_inserter(json["first"]), toJson);
    if (tensor.dtype == ElementType::String) {
        return json;
    }
    const Statistics statistics = statisticsOf(tensor, progress);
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

void writeTensorLine(std::ostream& out, std::string_view label, const std::string& text) {
    out << (text.empty() ? "" : fmt::format("  {:<13} {}\n", label, shortened(text, 600)));
}

/// `notes` follow the lines about its type and size.
void writeValuesText(std::ostream& out, const std::string& heading, const Tensor& tensor, const LabelledTexts& notes,
                     const Progress& progress) {
    std::vector<std::string> leading;
    std::ranges::transform(leadingScalars(tensor, leadingCount), std::back_inserter(leading), scalarText);

    out << printable(heading) << '\n';
    writeTensorLine(out, "type", typeText(tensor.type()));
    writeTensorLine(out, "elements", groupedDigits(tensor.elementCount()));
    writeTensorLine(out, "stored size", byteSize(tensor.storedBytes));
    writeTensorLine(out, "encoding", tensor.encoding);
    for (const auto& [label, text] : notes) {
        writeTensorLine(out, label, text);
    }
    writeTensorLine(out, "values",
                    fmt::format("{}{}", fmt::join(leading, ", "), tensor.elementCount() > leadingCount ? ", …" : ""));
    if (tensor.dtype != ElementType::String) {
        for (const auto& [label, text] : describeStatistics(statisticsOf(tensor, progress))) {
            writeTensorLine(out, label, text);
        }
    }
}

}  // namespace

const Tensor& TensorReport::shown() const {
    const auto first = std::ranges::find_if(readings, [](const Reading& reading) { return reading.values != nullptr; });
    return first != readings.end() ? *first->values : *tensor;
}

void writeTensorText(std::ostream& out, const TensorReport& report) {
    if (report.readings.size() < 2) {
        const std::string formula = report.readings.empty() ? "" : report.readings[0].formula;
        writeValuesText(out, report.name, report.shown(), {{"quantisation", formula}}, report.progress);
        return;
    }
    LabelledTexts formulas;
    bool showsAnyReading = false;
    for (std::size_t index = 0; index < report.readings.size(); ++index) {
        const TensorReport::Reading& reading = report.readings[index];
        formulas.emplace_back(fmt::format("reading {}", index + 1), reading.formula + "; used by " + reading.users);
        if (reading.values) {
            out << (std::exchange(showsAnyReading, true) ? "\n" : "");
            writeValuesText(out, fmt::format("{}, reading {} of {}", report.name, index + 1, report.readings.size()),
                            *reading.values, {{"quantisation", reading.formula}, {"used by", reading.users}},
                            report.progress);
        }
    }
    if (!showsAnyReading) {
        writeValuesText(out, report.name, *report.tensor, formulas, report.progress);
    }
}

void writeTensorJson(std::ostream& out, const TensorReport& report) {
    Json json{{"schema", jsonSchema}, {"name", report.name}};
    json.update(valuesToJson(report.shown(), report.progress));
    for (std::size_t index = 0; report.readings.size() > 1 && index < report.readings.size(); ++index) {
        const TensorReport::Reading& reading = report.readings[index];
        Json entry{{"formula", reading.formula}, {"used_by", reading.users}};
        if (reading.values) {
            entry.update(valuesToJson(*reading.values, report.progress));
            json.emplace("reading", index + 1);
        }
        json["readings"].push_back(std::move(entry));
    }
    writeJson(out, json);
}

}  // namespace netloupe
