#include <fmt/format.h>

#include "app/cli/operands.h"
#include "app/cli/progress_line.h"
#include "app/cli/shared_options.h"
#include "app/files/overwrite_guard.h"
#include "app/files/tensor_files.h"
#include "app/reports/tensor_report.h"
#include "core/analysis/lookup.h"
#include "core/analysis/weights/reading_text.h"
#include "core/analysis/weights/weight_finder.h"
#include "core/model/titles.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"
#include "formats/registry.h"

namespace netloupe::cli {
namespace {

constexpr Option dequantizeOption{"dequantize", "", "give the real values of a quantised tensor, not its integers"};
constexpr Option readingOption{"reading", "N", "of a tensor that is read with several scales, dequantise by the Nth"};
constexpr Option tensorFileOption{"output", "OUT", "also write all its values to this file", "o"};

/// Counted from 1. Nothing stands for all of them.
std::optional<std::size_t> chosenReading(const Invocation& call, std::size_t count) {
    if (call.has(readingOption)) {
        const std::optional<std::size_t> number = parseNumber<std::size_t>(call.valueOf(readingOption));
        if (!number || *number < 1 || *number > count) {
            throw Error(fmt::format("there is no reading '{}' among {}", printable(call.valueOf(readingOption)),
                                    counted(count, "reading")));
        }
        return number;
    }
    if (count > 1 && call.has(dequantizeOption) && call.has(tensorFileOption)) {
        throw Error(fmt::format("it has {} readings; choose the one to write with --reading", count));
    }
    return std::nullopt;
}

void addReadings(TensorReport& report, const Invocation& call, const Model& model, const Place& place) {
    const std::vector<Reading> readings = WeightFinder(model).readingsOf(place);
    const std::optional<std::size_t> chosen = chosenReading(call, readings.size());
    const bool showsAll = !chosen && call.has(dequantizeOption);
    for (const Reading& reading : readings) {
        const bool isAskedFor = showsAll || chosen == report.readings.size() + 1;
        const bool isShown = isAskedFor && reading.weight.problem.empty();
        report.readings.push_back(
            {formulaOf(reading.weight), usersText(model, reading), isShown ? reading.weight.inStoredOrder : nullptr});
    }
    if ((showsAll || chosen) && !readings.empty() && &report.shown() == report.tensor.get()) {
        throw Error(readings[chosen.value_or(1) - 1].weight.problem);
    }
    if (showsAll && readings.size() > 1) {
        warn(call, call.operand(0),
             fmt::format("'{}' has {} readings; --reading chooses one", shortened(report.name, 120), readings.size()));
    }
}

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
        TensorReport report{call.has(jsonOption) ? value.name : name, value.tensor};
        addReadings(report, call, *model, place);
        if (call.has(tensorFileOption)) {
            saveTensor(report.shown(), call.valueOf(tensorFileOption), ProgressLine(call, "Writing").progress());
        }
        ProgressLine line(call, "Scanning");
        report.progress = line.progress();
        if (call.has(jsonOption)) {
            writeTensorJson(call.out, report);
        } else {
            writeTensorText(call.out, report);
        }
    });
    return Done;
}

}  // namespace

Command tensorCommand() {
    return {"tensor",
            "FILE VALUE",
            "Show the values and statistics of a stored tensor",
            {jsonOption, dequantizeOption, readingOption, tensorFileOption, graphOption, formatOption},
            showTensor};
}

}  // namespace netloupe::cli
