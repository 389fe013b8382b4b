#include "core/pages/weight_columns.h"

#include <fmt/format.h>

#include "core/text/display_text.h"

namespace netloupe {
namespace {

std::optional<double> statisticIn(const Statistics& statistics, WeightColumn column) {
    switch (column) {
        case WeightColumn::Min: return statistics.lowest;
        case WeightColumn::Max: return statistics.highest;
        case WeightColumn::Mean: return statistics.mean;
        case WeightColumn::Deviation: return statistics.deviation;
        case WeightColumn::Zeros: return static_cast<double>(statistics.zeros);
        default: return std::nullopt;
    }
}

/// Of a column that is not numeric. It is empty for one that is.
std::string wordsIn(const WeightEntry& weight, WeightColumn column) {
    const Tensor& tensor = *weight.tensor;
    switch (column) {
        case WeightColumn::Name: return weight.name;
        case WeightColumn::Dtype:
            return std::string(tensor.dtype.name()) + (tensor.encoding.empty() ? "" : " (" + tensor.encoding + ')');
        case WeightColumn::Dimensions: return shapeText(shapeOf(tensor.shape));
        case WeightColumn::Flags: return weight.flags();
        default: return {};
    }
}

}  // namespace

bool isNumeric(WeightColumn column) {
    return column >= WeightColumn::Elements && column != WeightColumn::Flags;
}

std::optional<double> numberIn(const WeightEntry& weight, WeightColumn column) {
    switch (column) {
        case WeightColumn::Dimensions:
        case WeightColumn::Elements: return static_cast<double>(weight.tensor->elementCount());
        case WeightColumn::Bytes: return static_cast<double>(weight.tensor->storedBytes);
        case WeightColumn::Flags: return weight.flags().empty() ? 0 : 1;
        case WeightColumn::TrialSignalToNoise: return weight.trialSignalToNoise;
        default: break;
    }
    return weight.statistics && weight.statistics->finite > 0 ? statisticIn(*weight.statistics, column) : std::nullopt;
}

std::string roundedTextIn(const WeightEntry& weight, WeightColumn column) {
    const std::optional<double> number = numberIn(weight, column);
    if (!isNumeric(column) || !number) {
        return wordsIn(weight, column);
    }
    switch (column) {
        case WeightColumn::Bytes: return byteSize(weight.tensor->storedBytes);
        case WeightColumn::Elements:
        case WeightColumn::Zeros: return groupedDigits(static_cast<std::uint64_t>(*number));
        case WeightColumn::TrialSignalToNoise: return fmt::format("{:.1f} dB", *number);
        default: return fmt::format("{:.5g}", *number);
    }
}

std::string exactTextIn(const WeightEntry& weight, WeightColumn column) {
    const std::optional<double> number = numberIn(weight, column);
    if (!isNumeric(column) || !number) {
        return wordsIn(weight, column);
    }
    switch (column) {
        case WeightColumn::Bytes: return std::to_string(weight.tensor->storedBytes);
        case WeightColumn::Elements:
        case WeightColumn::Zeros: return fmt::format("{:.0f}", *number);
        case WeightColumn::Min: return scalarText(*weight.statistics->min);
        case WeightColumn::Max: return scalarText(*weight.statistics->max);
        default: return fmt::format("{}", *number);
    }
}

}  // namespace netloupe
