#include "core/pages/tensor_summary.h"

#include "core/analysis/weights/reading_text.h"
#include "core/model/errors.h"

namespace netloupe {

TensorSummary summarizeTensor(const NamedTensor& subject, WeightFinder& finder, const Progress& progress) {
    constexpr std::size_t binCount = 48;
    TensorSummary summary;
    TensorPtr tensor = subject.tensor;
    const std::vector<Reading> readings = finder.readingsOf(*subject.tensor);
    if (readings.size() > 1 && subject.reading == 0) {
        summary.problem = "Of the stored codes, which the model reads in several ways";
    } else if (const std::size_t index = std::max<std::size_t>(subject.reading, 1) - 1; index < readings.size()) {
        const LogicalWeight& weight = readings[index].weight;
        if (weight.problem.empty()) {
            tensor = weight.inStoredOrder;
            summary.formula = formulaOf(weight);
        } else {
            summary.problem = "Of the stored codes: " + weight.problem;
        }
    }
    try {
        const Statistics statistics = statisticsOf(*tensor, progress);
        summary.figures = describeStatistics(statistics);
        if (statistics.finite > 0) {
            summary.bins = {statistics.lowest, statistics.highest, binCount};
            summary.counts = histogramOf(*tensor, summary.bins, progress);
        }
    } catch (const Error& error) {
        return {.problem = error.what()};
    }
    return summary;
}

}  // namespace netloupe
