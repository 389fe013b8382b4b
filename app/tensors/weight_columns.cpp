#include "app/tensors/weight_columns.h"

#include <QRegularExpression>
#include <algorithm>

#include <fmt/format.h>

#include "app/paint/qt_types.h"
#include "core/text/display_text.h"
#include "core/text/plain_text.h"

namespace netloupe {
namespace {

enum class WeightColumn : std::uint8_t { Name, Dtype, Shape, Elements, Bytes, Min, Max, Mean, Deviation, Zeros, Flags };
constexpr std::array columnNames{"name", "dtype", "shape",     "elements", "bytes", "min",
                                 "max",  "mean",  "deviation", "zeros",    "flags"};

bool isNumeric(WeightColumn column) {
    return column >= WeightColumn::Elements && column <= WeightColumn::Zeros;
}

/// What a column is sorted by.
std::optional<double> numberIn(const WeightEntry& weight, WeightColumn column) {
    const std::optional<Statistics>& found = weight.statistics;
    if (column == WeightColumn::Shape || column == WeightColumn::Elements || column == WeightColumn::Bytes) {
        return static_cast<double>(column == WeightColumn::Bytes ? weight.tensor->storedBytes
                                                                 : weight.tensor->elementCount());
    }
    if (column == WeightColumn::Flags) {
        return weight.flags().empty() ? 0 : 1;
    }
    if (!found || found->finite == 0 || !isNumeric(column)) {
        return std::nullopt;
    }
    return std::array{found->lowest, found->highest, found->mean, found->deviation,
                      static_cast<double>(found->zeros)}[indexOf(column) - indexOf(WeightColumn::Min)];
}

std::string textIn(const WeightEntry& weight, WeightColumn column, bool exact) {
    const Tensor& tensor = *weight.tensor;
    const std::optional<double> number = numberIn(weight, column);
    switch (column) {
        case WeightColumn::Name: return weight.name;
        case WeightColumn::Dtype:
            return std::string(tensor.dtype.name()) + (tensor.encoding.empty() ? "" : " (" + tensor.encoding + ')');
        case WeightColumn::Shape: return shapeText(shapeOf(tensor.shape));
        case WeightColumn::Flags: return weight.flags();
        case WeightColumn::Bytes: return exact ? std::to_string(tensor.storedBytes) : byteSize(tensor.storedBytes);
        default: break;
    }
    if (!number) {
        return {};
    }
    if (column == WeightColumn::Elements || column == WeightColumn::Zeros) {
        return exact ? fmt::format("{:.0f}", *number) : groupedDigits(static_cast<std::uint64_t>(*number));
    }
    if (exact && (column == WeightColumn::Min || column == WeightColumn::Max)) {
        return scalarText(column == WeightColumn::Min ? *weight.statistics->min : *weight.statistics->max);
    }
    return exact ? fmt::format("{}", *number) : fmt::format("{:.5g}", *number);
}

std::function<bool(const WeightEntry&)> testFor(const QString& word) {
    static const QRegularExpression comparison("^([a-z]+)([<>=])(.+)$");
    const QRegularExpressionMatch parts = comparison.match(word);
    const auto column = idAt<WeightColumn>(std::ranges::find(columnNames, parts.captured(1)) - columnNames.begin());
    bool isNumber = false;
    const double limit = parts.captured(3).toDouble(&isNumber);
    if (isNumber && isNumeric(column)) {
        return [column, limit, relation = parts.captured(2)](const WeightEntry& weight) {
            const std::optional<double> number = numberIn(weight, column);
            return number && (relation == "<" ? *number < limit : relation == ">" ? *number > limit : *number == limit);
        };
    }
    return [needle = lowerCase(word.toStdString()),
            shape = QString(word).replace('x', u'×').toStdString()](const WeightEntry& weight) {
        return lowerCase(weight.name + '\n' + textIn(weight, WeightColumn::Dtype, false) + '\n' + weight.flags())
                       .find(needle) != std::string::npos ||
               textIn(weight, WeightColumn::Shape, false).find(shape) != std::string::npos;
    };
}

std::string csvText(const std::string& text) {
    const std::size_t first = text.find_first_not_of(' ');
    const bool looksLikeFormula =
        first != std::string::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
    return '"' + std::string(looksLikeFormula ? "'" : "") + toQt(text).replace('"', "\"\"").toStdString() + '"';
}

}  // namespace

std::vector<SortedTable::Column> weightColumns(const std::vector<WeightEntry>& weights) {
    std::vector<SortedTable::Column> columns;
    for (std::size_t index = 0; index < columnNames.size(); ++index) {
        const auto column = idAt<WeightColumn>(index);
        const auto text = [&weights, column](std::size_t row) { return textIn(weights[row], column, false); };
        const auto number = [&weights, column](std::size_t row) { return numberIn(weights[row], column); };
        const auto tooltip = [&weights, column](std::size_t row) {
            const WeightEntry& weight = weights[row];
            return column == WeightColumn::Flags && !weight.problem.empty() ? weight.problem
                                                                            : textIn(weight, column, true);
        };
        columns.push_back({columnNames[index],
                           column == WeightColumn::Name    ? 280
                           : column == WeightColumn::Shape ? 120
                                                           : 90,
                           text,
                           {},
                           tooltip,
                           !isNumeric(column)});
        if (column != WeightColumn::Name && column != WeightColumn::Dtype) {
            columns.back().number = number;
        }
        if (column == WeightColumn::Dtype) {
            columns.back().maxWidth = 220;
        }
    }
    return columns;
}

std::vector<std::size_t> filterWeights(std::span<const WeightEntry> weights, const QString& filter) {
    std::vector<std::function<bool(const WeightEntry&)>> tests;
    std::ranges::transform(filter.split(' ', Qt::SkipEmptyParts), std::back_inserter(tests), testFor);
    std::vector<std::size_t> passing;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        if (std::ranges::all_of(tests, [&](const auto& test) { return test(weights[index]); })) {
            passing.push_back(index);
        }
    }
    return passing;
}

std::string weightsAsCsv(std::span<const WeightEntry> weights) {
    std::string csv = fmt::format("\xEF\xBB\xBF{}\r\n", fmt::join(columnNames, ","));
    for (const WeightEntry& weight : weights) {
        for (std::size_t index = 0; index < columnNames.size(); ++index) {
            const auto column = idAt<WeightColumn>(index);
            const std::string text = textIn(weight, column, true);
            csv += (isNumeric(column) ? text : csvText(text)) + (index + 1 < columnNames.size() ? "," : "\r\n");
        }
    }
    return csv;
}

}  // namespace netloupe
